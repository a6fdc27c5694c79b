# shellcheck shell=bash
# Four ranks exchange halos, and build their kernel at once into one empty cache.
command -v mpirun >/dev/null || exit 77
"$COCL" -ccbin mpicxx "$PROJECT/examples/halo_exchange.cu" -o halo
export COCL_CACHE_DIR=$PWD/cache OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
unset COCL_SPECIALIZE # a forced variant would be one more build to count
mentions '^PASS$' mpirun --oversubscribe --mca btl self,vader -n 4 ./halo
[[ $(find cache -type f | wc -l) == 1 ]] || fail "the cache holds $(find cache -type f)"
