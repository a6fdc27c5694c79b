# shellcheck shell=bash
# Separate compilation, beyond test/kernels/build/separate_compilation.
mkdir one two
for folder in one two; do
    cat >$folder/part.cu <<END
static __device__ int hidden = ${#folder}0;
static __global__ void set() { hidden += '${folder:0:1}'; }
__device__ int $folder() { return hidden; }
void prepare_$folder() { set<<<1, 1>>>(); }
END
    (cd $folder && "$COCL" -dc part.cu)
done
cat >declarations.h <<'END'
__device__ int one(), two();
void prepare_one(), prepare_two();
END
sed 's/^    store<<</    prepare_one(), prepare_two();\n&/' answer.cu >main.cu
"$COCL" -dc -include declarations.h '-DANSWER=1000*one()+two()' main.cu

# The link notices relocatable objects without being told, in an archive too.
prints 141146 "$COCL" -run main.o one/part.o two/part.o
"$COCL" -lib one/part.o two/part.o -o libparts.a
prints 141146 "$COCL" -run main.o -L. -lparts
"$COCL" -dlink main.o libparts.a
prints 141146 "$COCL" -run main.o a_dlink.o libparts.a

refused 'main\.cu:[0-9]+:.*error.*two\(\)' -dlink main.o one/part.o -o missing.o
cp one/part.o copy.o
refused 'both one/part.o and copy.o defines one\(\)' -dlink main.o one/part.o copy.o -o twice.o

"$COCL" -rdc=true -ptx one/part.cu
mentions '^packs 1$' "$COCL" -dlink -cubin part.ptx two/part.o main.o -o /dev/stdout
echo '.version 7.0' >real.ptx
refused "neither an object nor one of cocl's images" -dlink -cubin real.ptx
