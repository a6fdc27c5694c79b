# shellcheck shell=bash
# Where managed memory is copied, a write by the host that would be lost or missed is an error.
"$COCL" "$SOURCES/host_writes.cu" -o program
for count in 5 16384 1000003; do
    for when in during-store during-stored-pointer between-loads; do
        prints cudaSuccess ./program $when $count
        COCL_NO_HOST_SHARING=1 prints cudaErrorIllegalAddress ./program $when $count
    done
    for when in after-store during-load; do
        COCL_NO_HOST_SHARING=1 prints cudaSuccess ./program $when $count
    done
done
COCL_NO_HOST_SHARING=1 mentions 'host wrote to managed memory \(5 bytes' ./program during-store 5
