# shellcheck shell=bash
# Each OpenCL call fails in turn, under ASan, with no crash, hang, leak or wrong answer.
"$CC" -D_GNU_SOURCE -c "$SOURCES/failures.c" -o failures.o
"$COCL" -DNO_MAIN "$SOURCES/workload.cu" failures.o -Xlinker --export-dynamic -o sweep
COCL_NO_HOST_SHARING=1 mentions '^PASS$' \
    "$SOURCES/../with-sanitizer" asan "$CC" "$LIBCOCL_ASAN" ./sweep
