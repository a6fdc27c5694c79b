# The order of the layers, lowest first. docs/runtime.md and docs/architecture.md say what each does.
set(lib ${PROJECT_SOURCE_DIR}/lib)
set(check ${CMAKE_CURRENT_SOURCE_DIR}/check)
cocl_add_test(layers/runtime LABELS layers COMMAND ${check} ${lib} runtime
              base device queue build memory sharing transfer module report plan tune launch texture
              work lifecycle api api/runtime,api/driver)
cocl_add_test(layers/ir2cl LABELS layers COMMAND ${check} ${lib} ir2cl
              ir analysis dialects calls kernels legalise pointers forms denormals print .)
cocl_add_test(layers/check LABELS layers COMMAND ${check}-the-check)
cocl_add_test(layers/vendors LABELS layers COMMAND ${check}-vendors ${lib}/runtime)
