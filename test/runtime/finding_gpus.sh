# shellcheck shell=bash
# Which of a machine's GPUs a program gets by default, and what it is told if it gets none.
"$CC" -D_GNU_SOURCE -shared -fPIC "$SOURCES/other_machine.c" -o other.so
"$COCL" -D_GNU_SOURCE "$SOURCES/list_devices.c" -o list
unset RUSTICL_ENABLE RUSTICL_FEATURES
other() { env LD_PRELOAD="$PWD/other.so" "$@"; }

pocl='Portable Computing Language,cpu,cpu,0;'
rocm='AMD Accelerated Parallel Processing,gfx1030,discrete,3;'
radeonsi='rusticl,AMD-Mesa,discrete,3;'
zink='rusticl,zink,discrete,3;'
intel='Intel(R) OpenCL Graphics,Iris,integrated,1;'
emulator='Intel(R) FPGA Emulation Platform,FPGA,accelerator,0;'
nvidia='NVIDIA CUDA,GeForce,discrete,5;'

prints 'Radeon Iris' other DEVICES="$pocl $intel $radeonsi $emulator $rocm" ./list
prints 'AMD-Mesa' other DEVICES="$zink $radeonsi $radeonsi" ./list
prints 'Radeon AMD-Mesa' other DEVICES="$rocm ${radeonsi/3/4}" ./list
prints 'Radeon Radeon' other DEVICES="$rocm $rocm" COCL_DEVICE=radeon ./list
prints cpu other DEVICES="$emulator rusticl,llvmpipe,cpu,0; $pocl" ./list
prints FPGA other DEVICES="$pocl $emulator" COCL_DEVICE=fpga ./list
prints 'GeForce Radeon' other DEVICES="$rocm $nvidia" ./list
prints GeForce other DEVICES="$rocm $nvidia" CUDA_VISIBLE_DEVICES=0 ./list

other DEVICES="$rocm" CUDA_VISIBLE_DEVICES= "$COCL_INFO" --profile >profile || true
mentions COCL_MAX_GROUP=1024 cat profile
mentions COCL_MAX_UNSTATED_GROUP=256 cat profile

mkdir drivers
cp "$OCL_ICD_VENDORS" drivers
warnings() { other OCL_ICD_VENDORS=drivers "$@" ./list 2>&1 | { grep -c 'running on the CPU' || true; }; }
prints 1 warnings GPU_MODULE=amdgpu
prints 0 warnings
prints 0 warnings GPU_MODULE=vgem
prints 0 warnings GPU_MODULE=amdgpu COCL_DEVICE=0
prints 0 warnings GPU_MODULE=amdgpu OCL_ICD_VENDORS="$OCL_ICD_VENDORS"
prints 0 warnings GPU_MODULE=amdgpu DEVICES="$pocl $radeonsi"

# Mesa needs no variable, the program sees none, and what the user sets stands.
rusticl=/etc/OpenCL/vendors/rusticl.icd
[[ -e $rusticl ]] || return 0
export OCL_ICD_VENDORS=$rusticl
mentions '^llvmpipe[^=]*$' other ./list
prints ' RUSTICL_ENABLE=' other RUSTICL_ENABLE= ./list 2>/dev/null

# The builder finds the device too, or else the compiler would run in the program.
"$CC" -D_GNU_SOURCE -shared -fPIC "$SOURCES/bad_compiler.c" -o bad.so -lOpenCL
"$COCL" "$SOURCES/two_kernels.cu" -o program
XDG_CACHE_HOME=$PWD/cache LD_PRELOAD=$PWD/bad.so:$PWD/other.so FAILURE=abort VICTIM=second_kernel \
    prints 'right cudaErrorInvalidKernelImage' ./program 2>/dev/null
