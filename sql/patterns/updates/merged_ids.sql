select block, bit_or(bits) as bits from {{ ids }} group by block
