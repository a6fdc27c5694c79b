# A slice of what `run` builds, with Debian 12's own packages. docs/vendors/building.md has the rest.
set(slice ${CMAKE_CURRENT_SOURCE_DIR}/slice)
cocl_add_test(vendors/amd LABELS vendors
              COMMAND ${slice} amd --targets rocm-gfx906,rocm-gfx1030
                      core/atomics warp/shuffles warp/votes language/half_precision)
cocl_add_test(vendors/instructions LABELS vendors
              COMMAND ${slice} instructions --targets rocm-gfx1030 --count)
cocl_add_test(vendors/order:build LABELS vendors PROVIDES vendors/order
              COMMAND ${slice} order --targets rocm-gfx906,rocm-gfx1030
                      ${CMAKE_CURRENT_SOURCE_DIR}/order.cu)
cocl_add_test(vendors/order LABELS vendors NEEDS vendors/order
              COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_order.py order rocm-gfx906 rocm-gfx1030)
cocl_add_test(vendors/intel LABELS vendors
              COMMAND ${slice} intel --targets intel-gen9 warp/last_block_done warp/votes)
cocl_add_test(vendors/failures LABELS vendors COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/failures.sh)

# `run` builds these. This target only tells clang-tidy their flags.
add_library(stand-in OBJECT EXCLUDE_FROM_ALL stand_in.c idle_queue.c drm_fences.c)
target_link_libraries(stand-in PRIVATE cocl-runtime)
