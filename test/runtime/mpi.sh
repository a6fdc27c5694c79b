# shellcheck shell=bash
# Four ranks exchange halos, and build their kernel at once into one empty cache.
command -v mpirun >/dev/null || exit 77
"$COCL" -ccbin mpicxx "$PROJECT/examples/halo_exchange.cu" -o halo
export COCL_CACHE_DIR=$PWD/cache OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
unset COCL_SPECIALIZE # a forced variant would be one more build to count
mentions '^PASS$' mpirun --oversubscribe --mca btl self,vader -n 4 ./halo
# The kernel's binary, and the note that the driver has linked it.
held=$(find cache -type f -printf '%f\n' | sed 's/-[0-9a-f]*\.bin$//' | LC_ALL=C sort | xargs)
[[ $held == '_Z7diffusePiPKi linked' ]] || fail "the cache holds $(find cache -type f)"
