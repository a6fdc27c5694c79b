// The cases of ptx_table.cu, as X(result's kind, hash, instructions). Each hash is of what nvcc
// 13's build of that program gave on an H100, but for the two guarded remainders, whose hashes are
// computed from the definition.
#pragma once

// clang-format off
#define INTEGER_CASES(X) \
    X(BITS, 0xd6ad2603, "add.sat.s32 d, a, b;") \
    X(BITS, 0xbbc9dafe, "sub.sat.s32 d, a, b;") \
    X(BITS, 0xaa6ba261, "add.u16 w, x, y;") \
    X(BITS, 0x95a7647b, "add.cc.u32 d, a, b; addc.cc.u32 e, c, a; addc.u32 d, d, e;") \
    X(BITS, 0x3a898cad, "sub.cc.u32 d, a, b; subc.cc.u32 e, c, a; subc.u32 d, d, e;") \
    X(BITS, 0xdcec18bb, "sub.cc.u32 d, a, b; addc.u32 d, 0, 0;") \
    X(BITS, 0x749acf44, "add.cc.u32 d, a, b; subc.u32 d, 0, 0;") \
    X(BITS, 0xffb8b4b3, "add.cc.u64 D, A, B; addc.u64 D, D, C;") \
    X(BITS, 0x2a7e9646, "mad.lo.cc.u32 d, a, b, c; madc.hi.cc.u32 e, a, b, d; addc.u32 d, e, 0;") \
    X(BITS, 0x2de3b353, "mad.hi.cc.s64 D, A, B, C; madc.lo.u64 D, D, B, A;") \
    X(BITS, 0x40cd6e90, "mul.hi.s16 w, x, y;") \
    X(BITS, 0x456e18ad, "mul.wide.u16 d, x, y;") \
    X(BITS, 0x3c7e0ae4, "mul.hi.s32 d, a, b;") \
    X(BITS, 0x5271f1d4, "mul.wide.s32 D, a, b;") \
    X(BITS, 0x5cef5442, "mul.hi.u64 D, A, B;") \
    X(BITS, 0x00b2aec3, "mad.wide.u32 D, a, b, C;") \
    X(BITS, 0x3a5d7186, "mul24.lo.s32 d, a, b;") \
    X(BITS, 0x03e284d5, "mul24.hi.s32 d, a, b;") \
    X(BITS, 0xabaafcb3, "mad24.hi.u32 d, a, b, c;") \
    X(BITS, 0x37fc398d, "sad.s32 d, a, b, c;") \
    X(BITS, 0x337756b7, "sad.u64 D, A, B, C;") \
    X(BITS, 0x523017d7, "div.u32 d, a, b;") \
    X(BITS, 0xdbba1474, "div.s32 d, a, b;") \
    X(BITS, 0xd8fe697b, "div.s64 D, A, B;") \
    X(BITS, 0x71a83666, "rem.u64 D, A, B;") \
    X(BITS, 0x41284d54, "setp.ne.u32 p, b, 0; @p rem.u32 d, a, b;") \
    X(BITS, 0x381458cf, "setp.ne.s32 p, b, 0; @p rem.s32 d, a, b;") \
    X(BITS, 0x7821c116, "abs.s32 d, a;") \
    X(BITS, 0x5f7a1106, "neg.s64 D, A;") \
    X(BITS, 0x43fef1e8, "min.s16 w, x, y;") \
    X(BITS, 0xfe0e2d93, "max.u64 D, A, B;") \
    X(BITS, 0x23513e6b, "popc.b64 d, A;") \
    X(BITS, 0x7af20660, "clz.b32 d, a;") \
    X(BITS, 0xc83b49ca, "clz.b64 d, A;") \
    X(BITS, 0xbf81bca2, "brev.b64 D, A;") \
    X(BITS, 0x2e0454c2, "bfind.u32 d, a;") \
    X(BITS, 0x0b457825, "bfind.s64 d, A;") \
    X(BITS, 0xb1a742a0, "bfind.shiftamt.s32 d, a;") \
    X(BITS, 0x661a4759, "and.b32 e, b, 31; bfe.s32 d, c, 0, 4; fns.b32 d, a, e, d;") \
    X(BITS, 0x025c2e47, "bfe.u32 d, c, a, b;") \
    X(BITS, 0xe4fff269, "bfe.s32 d, c, a, b;") \
    X(BITS, 0x8ed85355, \
      "and.b32 d, a, 255; and.b32 e, b, 255; bfe.s64 D, C, d, e; mov.b32 d, 0;") \
    X(BITS, 0x9de7b93a, "bfi.b32 d, c, 0x12345678, a, b;") \
    X(BITS, 0xfc284909, \
      "and.b32 d, a, 255; and.b32 e, b, 255; bfi.b64 D, C, A, d, e; mov.b32 d, 0;") \
    X(BITS, 0xdd1d057d, "szext.wrap.s32 d, a, b;") \
    X(BITS, 0xfe0b639f, "szext.clamp.s32 d, a, b;") \
    X(BITS, 0xa4841c8a, "szext.clamp.u32 d, a, b;") \
    X(BITS, 0x3e83dd26, "bmsk.wrap.b32 d, a, b;") \
    X(BITS, 0x555906bc, "bmsk.clamp.b32 d, a, b;") \
    X(BITS, 0xa283b20e, "dp4a.s32.s32 d, a, b, c;") \
    X(BITS, 0xa5527a6a, "dp4a.u32.s32 d, a, b, c;") \
    X(BITS, 0xd1c8bbaf, "dp2a.lo.u32.u32 d, a, b, c;") \
    X(BITS, 0x8c04a115, "dp2a.hi.s32.u32 d, a, b, c;") \
    X(BITS, 0xc10831fb, "cnot.b32 d, a;") \
    X(BITS, 0xc10e7549, "not.b16 w, x;") \
    X(BITS, 0x9a819616, "lop3.b32 d, a, b, c, (0xf0 & 0xcc) | ~0xaa & 0xff;") \
    X(BITS, 0x27f9a30a, "lop3.b32 d, a, b, c, 0x96;") \
    X(BITS, 0xde4dfc44, "shl.b16 w, x, b;") \
    X(BITS, 0x270c9169, "shl.b32 d, a, b;") \
    X(BITS, 0x80794685, "shr.u32 d, a, b;") \
    X(BITS, 0x0f287273, "shr.s32 d, a, b;") \
    X(BITS, 0x387c56d4, "shl.b64 D, A, b;") \
    X(BITS, 0x9cd7ab49, "shr.s64 D, A, b;") \
    X(BITS, 0x280c9110, "shf.l.wrap.b32 d, a, c, b;") \
    X(BITS, 0xcc0699fd, "shf.l.clamp.b32 d, a, c, b;") \
    X(BITS, 0x9f350dcb, "shf.r.wrap.b32 d, a, c, b;") \
    X(BITS, 0xb70c5fe6, "shf.r.clamp.b32 d, a, c, b;") \
    X(BITS, 0x8b47f52c, "prmt.b32 d, a, c, b;") \
    X(BITS, 0xb71eaaea, "prmt.b32.f4e d, a, c, b;") \
    X(BITS, 0xbd232092, "prmt.b32.b4e d, a, c, b;") \
    X(BITS, 0x30c84061, "prmt.b32.rc8 d, a, c, b;") \
    X(BITS, 0x56b19810, "prmt.b32.ecl d, a, c, b;") \
    X(BITS, 0x672b668e, "prmt.b32.ecr d, a, c, b;") \
    X(BITS, 0x23da450d, "prmt.b32.rc16 d, a, c, b;") \
    X(BITS, 0xbd830c55, "mov.b64 {d, e}, A; mov.b64 D, {e, d}; mov.b32 {w, _}, a;") \
    X(BITS, 0x160bc7f4, "setp.lt.s32 p|q, a, b; selp.b32 d, 1, 2, p; @q add.u32 d, d, 4;") \
    X(BITS, 0x631752db, \
      "setp.hs.u64 p, A, B; setp.ne.and.b32 p|q, a, c, !p; selp.b32 d, 1, 2, p; selp.b16 w, x, y, q;") \
    X(BITS, 0x5dbe2bcc, "set.gt.u32.s16 d, x, y;") \
    X(BITS, 0x3e732b1b, "set.le.f32.u32 d, a, b;") \
    X(BITS, 0x7d2c774a, "slct.b64.s32 D, A, B, c;") \
    X(BITS, 0xa8f136a8, "cvt.s8.s32 d, a;") \
    X(BITS, 0x73cf61b4, "cvt.u16.u8 w, x;") \
    X(BITS, 0x1646fb4b, "cvt.s64.s16 D, a;") \
    X(BITS, 0x1d6a22ab, "cvt.sat.u8.s32 d, a;") \
    X(BITS, 0x376dea95, "cvt.sat.s16.u64 w, A;") \
    X(BITS, 0x0ef13263, "cvt.sat.u64.s32 D, a;") \
    X(BITS, 0xdcbd1783, "cvt.rn.f32.u64 d, A;") \
    X(BITS, 0x52ef43b6, "cvt.rz.f32.s32 d, a;") \
    X(BITS, 0x4098f4d2, "cvt.rm.f32.s64 d, A;") \
    X(BITS, 0x2ca574e1, "cvt.rp.f64.u64 D, A;") \
    X(BITS, 0xb5007337, "cvt.rn.f64.s16 D, x;") \
    X(BITS, 0xe204f284, "cvt.rn.f16.s32 w, a;") \
    X(BITS, 0xa4dc69ba, "cvt.rz.f16.u32 w, a;") \
    X(BITS, 0x8a5c5815, "cvt.rm.f16.s64 w, A;") \
    X(BITS, 0x46cf3d53, "vadd.u32.u32.u32.add d, a, b, c;") \
    X(BITS, 0x02531257, "vadd.s32.s32.u32.sat d, a.h1, b.b2;") \
    X(BITS, 0x94a4610c, "vabsdiff.u32.u32.u32.add d, a.b0, b.b3, c;") \
    X(BITS, 0x33dfc5aa, "vmin.s32.s32.s32.min d, a, b, c;") \
    X(BITS, 0x5f2f9fa3, "vmax.u32.u32.u32.max d, a, b, c;") \
    X(BITS, 0xf09ca846, "vshl.u32.u32.u32.clamp.add d, a, b, c;") \
    X(BITS, 0x184f6983, "vshr.s32.s32.u32.wrap d, a, b;") \
    X(BITS, 0xdf8581c7, "vset.s32.u32.lt d, a, b;") \
    X(BITS, 0xda2b03eb, "vadd2.s32.s32.s32.sat d, a, b, c;") \
    X(BITS, 0xfc1119c1, "vsub4.u32.u32.u32.sat d, a, b, c;") \
    X(BITS, 0xdcf1194d, "vabsdiff4.u32.u32.u32.add d, a, b, c;") \
    X(BITS, 0x2cf5f3bf, "vavrg4.s32.s32.s32 d, a, b, c;") \
    X(BITS, 0x9ffd1477, "vmax2.u32.u32.u32 d, a, b, c;") \
    X(BITS, 0x9b3f9883, "vset4.s32.s32.ge d, a, b, c;")

#define FLOAT_CASES(X) \
    X(FLOAT, 0x384d6590, "add.f32 d, a, b;") \
    X(FLOAT, 0x5caed019, "add.rz.f32 d, a, b;") \
    X(FLOAT, 0x6ed127a2, "sub.rm.ftz.f32 d, a, b;") \
    X(FLOAT, 0xab8c8e50, "add.sat.f32 d, a, 0f3E800000;") \
    X(FLOAT, 0xe64116ca, "mul.rp.f32 d, a, b;") \
    X(FLOAT, 0xf95831a0, "fma.rn.f32 d, a, b, c;") \
    X(FLOAT, 0x64ddd976, "fma.rz.sat.f32 d, a, b, c;") \
    X(FLOAT, 0x8a09a0ce, "mad.rm.f32 d, a, -1.5, c;") \
    X(FLOAT, 0x15fb2583, "div.rn.f32 d, a, b;") \
    X(FLOAT, 0x3362d414, "div.rz.f32 d, a, b;") \
    X(FLOAT, 0x636f8180, "rcp.rp.f32 d, a;") \
    X(FLOAT, 0xb9798289, "sqrt.rm.f32 d, a;") \
    X(FLOAT, 0x8a6f9a42, "abs.ftz.f32 d, a;") \
    X(FLOAT, 0x89599fa5, "neg.f32 d, a;") \
    X(FLOAT, 0x2872c751, "min.f32 d, a, b;") \
    X(FLOAT, 0x2067a0bc, "max.ftz.f32 d, a, b;") \
    X(FLOAT, 0x59c44a86, "max.NaN.f32 d, a, b;") \
    X(FLOAT, 0xb271fc9a, "copysign.f32 d, a, b;") \
    X(BITS, 0xa923bd22, \
      "testp.finite.f32 p, a; testp.normal.f32 q, b; selp.b32 d, 1, 0, p; selp.b16 w, 1, 0, q;") \
    X(BITS, 0x91bc74af, \
      "testp.subnormal.f32 p, a; testp.number.f32 q, b; selp.b32 d, 1, 0, p; selp.b16 w, 1, 0, q;") \
    X(BITS, 0x3112b4c2, \
      "setp.ne.f32 p, a, b; setp.geu.f32 q, a, b; selp.b32 d, 1, 0, p; selp.b16 w, 1, 0, q;") \
    X(BITS, 0xbd4e53df, "set.lt.ftz.u32.f32 d, a, b;") \
    X(BITS, 0x71014a3f, "set.nan.f32.f32 d, a, b;") \
    X(BITS, 0xf00a628a, "slct.b32.f32 d, 1, 2, a;") \
    X(BITS, 0x007fc6fe, "cvt.rni.s32.f32 d, a;") \
    X(BITS, 0xb1cc2e0a, "cvt.rzi.u32.f32 d, a;") \
    X(BITS, 0x91b3bd17, "cvt.rmi.ftz.s32.f32 d, a;") \
    X(BITS, 0x6197e721, "cvt.rpi.s64.f32 D, a;") \
    X(BITS, 0x8be79eb9, "cvt.rzi.u64.f32 D, a;") \
    X(BITS, 0x9feda80a, "cvt.rni.sat.u8.f32 d, a;") \
    X(BITS, 0xffa75f70, "cvt.rzi.s16.f32 w, a;") \
    X(FLOAT, 0x67d2b684, "cvt.rni.f32.f32 d, a;") \
    X(FLOAT, 0x9914ebe5, "cvt.sat.f32.f32 d, a;") \
    X(DOUBLE, 0x7a9eae33, "cvt.f64.f32 D, a;") \
    X(HALF, 0xa4062c26, "cvt.rn.f16.f32 w, a;") \
    X(HALF, 0x93d5ad3f, "cvt.rz.f16.f32 w, a;") \
    X(HALF, 0x397b60a0, "cvt.rm.f16.f32 w, a;") \
    X(HALF, 0x1282b922, "cvt.rp.f16.f32 w, a;") \
    X(HALF, 0x4b617177, "cvt.rn.relu.f16x2.f32 d, a, b;") \
    X(HALF, 0x3de9be08, "cvt.rn.satfinite.f16.f32 w, a;") \
    X(BFLOAT, 0xed62d067, "cvt.rn.bf16x2.f32 d, a, b;") \
    X(BFLOAT, 0x0271e479, "cvt.rz.bf16.f32 w, a;") \
    X(BITS, 0xddbe15cf, "testp.number.f32 p, a; @p cvt.rna.tf32.f32 d, a;")

#define DOUBLE_CASES(X) \
    X(DOUBLE, 0x38d78838, "add.rm.f64 D, A, B;") \
    X(DOUBLE, 0xe24ed879, "mul.f64 D, A, B;") \
    X(DOUBLE, 0xa96520aa, "fma.rz.f64 D, A, B, C;") \
    X(DOUBLE, 0x230b67a0, "div.rn.f64 D, A, 0d4008000000000000;") \
    X(DOUBLE, 0x4237e926, "rcp.rn.f64 D, A;") \
    X(DOUBLE, 0xd94d2ced, "sqrt.rp.f64 D, A;") \
    X(DOUBLE, 0x3ab99f07, "min.f64 D, A, B;") \
    X(BITS, 0x2b325291, \
      "setp.leu.f64 p, A, B; testp.infinite.f64 q, A; selp.b32 d, 1, 0, p; selp.b16 w, 1, 0, q;") \
    X(BITS, 0x5bcc8737, "cvt.rni.s32.f64 d, A;") \
    X(BITS, 0x877ffdc8, "cvt.rzi.u32.f64 d, A;") \
    X(BITS, 0x59aa1d52, "cvt.rmi.s64.f64 D, A;") \
    X(BITS, 0xfc0e0606, "cvt.rzi.s16.f64 w, A;") \
    X(BITS, 0xaf3781cb, "cvt.rzi.u8.f64 d, A;") \
    X(DOUBLE, 0x555da3e4, "cvt.rpi.f64.f64 D, A;") \
    X(FLOAT, 0x6900cc53, "cvt.rn.f32.f64 d, A;") \
    X(FLOAT, 0x369dca6e, "cvt.rm.f32.f64 d, A;") \
    X(HALF, 0x2956df63, "cvt.rn.f16.f64 w, A;") \
    X(HALF, 0xce6f22a5, "cvt.rp.f16.f64 w, A;")

#define HALF_CASES(X) \
    X(HALF, 0xa8d4398c, "add.f16 w, x, y;") \
    X(HALF, 0x1deaa0ab, "sub.ftz.f16x2 d, a, b;") \
    X(HALF, 0x78f5d91e, "mul.rn.f16x2 d, a, b;") \
    X(HALF, 0x1a13da76, "add.sat.f16x2 d, a, b;") \
    X(HALF, 0x6bb46ca4, "fma.rn.f16x2 d, a, b, c;") \
    X(HALF, 0x013cee0c, "fma.rn.relu.f16 w, x, y, z;") \
    X(HALF, 0x5e81eadd, "neg.f16x2 d, a;") \
    X(HALF, 0xa8a0efbb, "abs.f16 w, x;") \
    X(HALF, 0x2159e943, "min.f16x2 d, a, b;") \
    X(HALF, 0x9cfcc47a, "max.NaN.f16 w, x, y;") \
    X(BITS, 0x4e28f2a6, "setp.lt.f16x2 p|q, a, b; selp.b32 d, 1, 0, p; selp.b16 w, 1, 0, q;") \
    X(BITS, 0xff733c38, "set.geu.f16x2.f16x2 d, a, b;") \
    X(BITS, 0x931d3a55, "set.eq.u32.f16x2 d, a, b;") \
    X(FLOAT, 0xe2a2e14c, "cvt.f32.f16 d, x;") \
    X(BITS, 0x51bcba00, "cvt.rni.s32.f16 d, x;") \
    X(BITS, 0x6b4c4c6a, "cvt.rzi.u16.f16 w, x;") \
    X(HALF, 0x58f94845, "cvt.rmi.f16.f16 w, x;") \
    X(BFLOAT, 0x66405202, "fma.rn.bf16x2 d, a, b, c;") \
    X(BFLOAT, 0x1557d42b, "neg.bf16 w, x;") \
    X(BFLOAT, 0xfa78930e, "max.bf16x2 d, a, b;") \
    X(FLOAT, 0xd44084d1, "cvt.f32.bf16 d, x;")
// clang-format on
