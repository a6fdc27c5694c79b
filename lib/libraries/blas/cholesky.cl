// The kernel that cholesky.c launches, with a work-group for each lower triangle c that fits a
// tile. b gets the order of the whole matrix's first minor that is not positive, or 0.
KERNEL(factor_definite) {
    local Number tile[TILE][TILE]; // by columns
    int lanes = min((int)get_local_size(0), TILE), teams = get_local_size(0) / lanes;
    int lane = get_local_id(0) % lanes, team = get_local_id(0) / lanes;
    int order = views.c.rows, start = views.c.first_row;
    Place at = {0, 0, get_group_id(0)};
    int failure = start ? INTEGER(b, 0, at.batch) : 0;
    for (int j = team; j < order; j += teams)
        for (int i = j + lane; i < order; i += lanes) tile[j][i] = C(i, j);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int step = 0; step < order; step++) {
        Real square = real_part(tile[step][step]), root = sqrt(square);
        if (!failure && !(square > 0)) failure = start + step + 1;
        int end = failure ? 0 : order;
        for (int i = step + 1 + get_local_id(0); i < end; i += get_local_size(0))
            tile[step][i] /= root;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0 && !failure) tile[step][step] = from_parts(root, 0);
        for (int j = step + 1 + team; j < end; j += teams)
            for (int i = j + lane; i < end; i += lanes)
                tile[j][i] -= times(tile[step][i], conjugate(tile[step][j]));
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (at.j = team; at.j < order; at.j += teams)
        for (at.i = at.j + lane; at.i < order; at.i += lanes) put(c, views.c, at, tile[at.j][at.i]);
    if (get_local_id(0) == 0) INTEGER(b, 0, at.batch) = failure;
}
