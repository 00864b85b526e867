-- Seeded randomness from integer arithmetic. The tables use no hash(), random(), logarithm or
-- power, so their rows do not depend on the thread count, the platform or the DuckDB version.

create temp macro stir(x) as (xor(x, x >> 16) * 73244475) & 4294967295;

-- Uniform in [0, 1). Each stream number gives a key another, unrelated draw.
create temp macro draw(key, stream) as
    stir(stir(stir(key::bigint + 1) + ((stream::bigint * 2654435761) & 4294967295))) / 4294967296;

-- A whole number from 0 to n - 1.
create temp macro pick(key, stream, n) as floor(draw(key, stream) * n)::integer;

-- Bell-shaped between -3 and 3, with mean 0 and deviation 1.
create temp macro bell(key, stream) as
    2 * (draw(key, stream) + draw(key, stream + 1000) + draw(key, stream + 2000)) - 3;
