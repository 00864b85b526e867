select min(k0) as low, max(k0) as high from {{ lines }}
