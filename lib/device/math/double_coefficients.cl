// Constants and polynomials for doubles. Written by make_coefficients.py.

#define COCL_LN2 cocl_wide_constant(0x3fe62e42fefa39eful, 0x3c7abc9e3b39803ful)

#define COCL_LN2_SHORT cocl_wide_constant(0x3fe62e42fefa4000ul, 0x0000000000000000ul)

#define COCL_LN2_REST cocl_wide_constant(0xbd48432a1b0e2634ul, 0x398f97b57a079a19ul)

#define COCL_LN10_REST cocl_wide_constant(0x3faaec6eed554561ul, 0xbc422b5253a8fa5aul)

#define COCL_LOG2_E cocl_wide_constant(0x3ff71547652b82feul, 0x3c7777d0ffda0d24ul)

#define COCL_LOG10_E cocl_wide_constant(0x3fdbcb7b1526e50eul, 0x3c695355baaafad3ul)

#define COCL_PI cocl_wide_constant(0x400921fb54442d18ul, 0x3ca1a62633145c07ul)

#define COCL_PI_LOW cocl_wide_constant(0x3ca1a62633145c07ul, 0xb92f1976b7ed8fbcul)

#define COCL_ROOT_2 cocl_wide_constant(0x3ff6a09e667f3bcdul, 0xbc9bdd3413b26456ul)

#define COCL_MINUS_THIRD cocl_wide_constant(0xbfd5555555555555ul, 0xbc75555555555555ul)

#define COCL_STIRLING_CONSTANT cocl_wide_constant(0x3fdacfe390c97d69ul, 0x3c73494bc9001442ul)

#define COCL_LGAMMA_OVERFLOW cocl_wide_constant(0x7f5754d9278b51a8ul, 0xfbe9e36a1b867cd2ul)

constant ulong cocl_2_over_pi_words[] = {
    0x0000000000000145ul, 0xf306dc9c882a53f8ul, 0x4eafa3ea69bb81b6ul, 0xc52b3278872083fcul,
    0xa2c757bd778ac36eul, 0x48dc74849ba5c00cul, 0x925dd413a32439fcul, 0x3bd63962534e7dd1ul,
    0x046bea5d768909d3ul, 0x38e04d68befc8273ul, 0x23ac7306a673e939ul, 0x08bf177bf250763ful,
    0xf12fffbc0b301fdeul, 0x5e2316b414da3edaul, 0x6cfd9e4f96136e9eul, 0x8c7ecd3cbfd45aeaul,
    0x4f758fd7cbe2f67aul, 0x0e73ef14a525d4d7ul, 0xf6bf623f1aba10acul, 0x06608df8f6d757e1ul};

constant ulong cocl_j0_zeros[] = {0x40033d152e971b40ul, 0xbca0f539d7da258eul, 0x4016148f5b2c2e45ul,
                                  0x3c975054cd60a517ul};

constant ulong cocl_j1_zeros[] = {0x400ea75575af6f09ul, 0xbca60155a9d1b256ul, 0x401c0ff5f3b47250ul,
                                  0xbc9b226d9d243827ul};

constant ulong cocl_y0_zeros[] = {0x3fec982eb8d417eaul, 0x3c7ea9d270347f83ul, 0x400fa9534d98569cul,
                                  0xbc9f06ae7804384eul, 0x401c581dc4e72103ul, 0xbc99774a495f56cful};

constant ulong cocl_y1_zeros[] = {0x400193bed4dff243ul, 0xbc8bd1e50d219bfdul, 0x4015b7fe4e87b02eul,
                                  0x3cbdfe7bac228e8cul};

// (e^r - 1 - r) / r^2 in [-0.347, 0.347].
constant ulong cocl_exp_table[] = {
    0xbc0066df351fd400ul, 0x3fe0000000000000ul, 0x3fc5555555555559ul, 0x3fa5555555555559ul,
    0x3f8111111110f63eul, 0x3f56c16c16c14d96ul, 0x3f2a01a01b012868ul, 0x3efa01a01adb9ad7ul,
    0x3ec71ddf7de5c3ccul, 0x3e927e4cc2665bebul, 0x3e5af5f9166805e5ul, 0x3e21f8b36d76d1aeul};

// (2 atanh(u / 2) - u) / u^3, of u^2 in [0, 0.118].
constant ulong cocl_log_table[] = {
    0xbc4a002fd68fb840ul, 0x3fb5555555555555ul, 0x3f89999999999e23ul,
    0x3f62492492428d30ul, 0x3f3c71c725b92bfaul, 0x3f1745cdd75b4810ul,
    0x3ef3b20ca9367be2ul, 0x3ed0f5a2ac59b4c2ul, 0x3eb0f7a190673c64ul};

// (sin x - x) / x^3, of x^2 in [0, 0.617].
constant ulong cocl_sin_table[] = {0xbc6ce43dfb0c05b4ul, 0xbfc5555555555548ul, 0x3f8111111110f802ul,
                                   0xbf2a01a019c054f7ul, 0x3ec71de356e98ab2ul, 0xbe5ae5e5ff050f2cul,
                                   0x3de5d915d196e946ul};

// (cos x - 1) / x^2, of x^2 in [0, 0.617].
constant ulong cocl_cos_table[] = {0x3c549647dc968098ul, 0xbfe0000000000000ul, 0x3fa555555555553bul,
                                   0xbf56c16c16c13e58ul, 0x3efa01a019b61d12ul, 0xbe927e4f74b70b8ful,
                                   0x3e21ee97ffeba892ul, 0xbda8f7e493f6038ful};

// (atan x - x) / x^3, of x^2 in [0, 1].
constant ulong cocl_atan_table[] = {
    0x3c6c535a280de890ul, 0xbfd5555555555522ul, 0x3fc999999999512eul, 0xbfc2492492370d52ul,
    0x3fbc71c717cbea82ul, 0xbfb745d117ba02ccul, 0x3fb3b136466ba5dful, 0xbfb110e3fea82a25ul,
    0x3fae1bae06d3e75eul, 0xbfaae5b1ae335810ul, 0x3fa82cfc5991af5eul, 0xbfa5987986d2b518ul,
    0x3fa2bf591edafae1ul, 0xbf9e948ddc9b36c4ul, 0x3f967662378b2458ul, 0xbf8c600602686890ul,
    0x3f7d5898f872ed14ul, 0xbf677fee1cf36529ul, 0x3f4b0db477285fe1ul, 0xbf23c86bbcf66762ul,
    0x3eeb7a74270c00feul};

// erf(x) / x, of x^2 in [0, 1].
constant ulong cocl_erf_table[] = {0x3c6004d37ed9baa0ul, 0x3ff20dd750429b6dul, 0xbfd812746b0379bcul,
                                   0x3fbce2f21a040c9bul, 0xbf9b82ce311f8c7dul, 0x3f7565bccf8f3952ul,
                                   0xbf4c02db035f3697ul, 0x3f1f9a2b9f581696ul, 0xbeef4ca432777fd7ul,
                                   0x3ebb97f72c0ec61bul, 0xbe85c04ec449697eul, 0x3e4d70c39aa8a4f0ul,
                                   0xbe0ab83997dff8a8ul};

// (a + 1/2) erfcx(a), of a / (a + 4) in [0, 1], less 0.5.
constant ulong cocl_erfcx_table[] = {
    0xbc5bee6bfa6d2cb0ul, 0x3fe3ba5916e9fd7ful, 0xbfc1df1ad154a285ul, 0x3f9f7f5df66fc185ul,
    0x3fd16ecefcfa4c48ul, 0xbfe9ddb23c3e0c00ul, 0x3ff7fee004e20121ul, 0xc000fb06dfee4d3dul,
    0x4003079edf4ffc7ful, 0xc000962386d91aeeul, 0x3ff49c672e6214eful, 0xbfd8d4aaa9d10a89ul,
    0xbfca1df60910922aul, 0x3fd3be12c6aed5e4ul, 0xbfb99534eb6d018bul, 0xbfb78a751e7c71a7ul,
    0x3fb7ef55b1625f36ul, 0x3f8400e3bfc6df74ul, 0xbfab8c70ff5e2c91ul, 0x3f8316679a242769ul,
    0x3f9c87e58ae401c5ul, 0xbf818eb6632ab0feul, 0xbf8a79084de0acb8ul, 0x3f6af96726bdbd97ul,
    0x3f6fe325403c5aaeul};

// erfinv(y) / y, of -log(1 - y^2) in [0, 6], less 3.
constant ulong cocl_erfinv_table[] = {
    0x3c9c4ae997ae9654ul, 0x3ff9fa072ed72dbbul, 0x3fceedbebdce73e6ul, 0xbf7780def1d3f3ddul,
    0xbf4b6666b152b1eaul, 0x3f29912c04a4ef66ul, 0xbeeaab13d1c58c1ful, 0xbebd539ca165be2cul,
    0x3e9e32b0d51a93bful, 0xbe596f81eea12372ul, 0xbe377b3a2b097421ul, 0x3e131556d404faf4ul,
    0xbdc146bba22f5a17ul, 0xbdb30d8f208b749bul, 0x3d87bd6fce648d33ul, 0x3cfbe92097af5024ul,
    0xbd2dcadc63a8a1d5ul, 0x3cfc8b5c43a7f011ul, 0x3cb3adf65c2fa756ul, 0xbca76a46a75ad5b5ul,
    0x3c6ddb09ebaac73eul, 0x3c42cb9033ba5168ul, 0xbc1d2274ed5dd707ul, 0xbbc7f20a25a461c3ul,
    0x3bb4c564e47d228dul};

// erfinv(y) - s, of 1 / sqrt(s), where s^2 = -log(1 - y^2) in [0.191, 0.64], less 0.40625.
constant ulong cocl_erfinv_tail_table[] = {
    0xbc407b2f31d533b0ul, 0xbfc1dbcc033bc40cul, 0xbfd23ac29f72fb4eul, 0x3fe3fc89235045a4ul,
    0x3fe6c118f45abdc1ul, 0xbfeb428e3fce0480ul, 0xbfcfda03193bb7b9ul, 0xbff0b320531f598ful,
    0x40009d2a56cf4bd1ul, 0x3fd96bff119de1c5ul, 0x3ff10ac8a7cc5626ul, 0xc023c1960116b8cbul,
    0xc05b4f7d2f029975ul, 0xc09df8bb672d08cbul, 0xc0cc5ede6dcf5811ul, 0xc1008cca481faf92ul,
    0xc14240f858eea37ful, 0xc16e21ca049de73aul, 0x41a0365403ea3828ul, 0x41decd05cbf303eful,
    0xc1c449c9a6be3c05ul, 0xc23a234aad68de43ul, 0xc247face52c6c611ul, 0x428d7cb1ada6d597ul,
    0x42a55a49cb351a2cul, 0xc2d90d5d725fb2e4ul, 0xc2f5540b8250c65eul, 0x4320c243872700a8ul,
    0x433d43d43bc40a5aul, 0xc361ce7dcd597969ul, 0xc37ccd66c816e699ul, 0x439d9b7ace4f6903ul,
    0x43b42bfdb7345655ul, 0xc3d2938198ac32c1ul, 0xc3e331d901b0adc2ul, 0x4400803de81228acul,
    0x44064fa4590f7f92ul, 0xc4226d7f1f210b20ul, 0xc417f25452497d04ul, 0x4433625c3ee57172ul};

// lgamma(x) / ((x - 1)(x - 2)) in [1, 3], less 2.
constant ulong cocl_lgamma_table[] = {
    0x3c43cf18283d9ea0ul, 0x3fdb0ee6072093ceul, 0xbfb9ae6509ea109ful, 0x3fa0e0c9df2935cful,
    0xbf895ce223a9cd67ul, 0x3f747974853962e8ul, 0xbf6145121f986894ul, 0x3f4dfebcf9e588e5ul,
    0xbf3a96a4021a716bul, 0x3f27ed730644e898ul, 0xbf15c86b2f90ad1cul, 0x3f0402f78626ee42ul,
    0xbef2850bcc0cc496ul, 0x3ee13dbd29515d9aul, 0xbed02282af5418f1ul, 0x3ebe63ee04c06c8cul,
    0xbeacad1642a06c87ul, 0x3e9a90dd6d67ed52ul, 0xbe8932d8301bbcf7ul, 0x3e7bfbeaee3410beul,
    0xbe6ad1ef5e44ff41ul, 0x3e393438479a9cb3ul, 0xbe2679cbafc0bc40ul, 0x3e516a964449f035ul,
    0xbe40fb0b313a631bul, 0xbe328fc4b8a97c53ul, 0x3e223689dc399196ul, 0x3e1b13cd9d2e388ful,
    0xbe0a5c054ae727c9ul};

// x times what Stirling's formula leaves of lgamma(x), of 1 / x^2 in [0, 0.111].
constant ulong cocl_stirling_table[] = {
    0xbc44f50e3ce7a9f8ul, 0x3fb5555555555545ul, 0xbf66c16c16bad043ul, 0x3f4a01a000c27876ul,
    0xbf43812ccff04d48ul, 0x3f4b9246b90e7663ul, 0xbf5f311ad390b059ul, 0x3f78ba481d3ba9edul,
    0xbf96ebfe4649497ful, 0x3fb3a9773b3366e9ul, 0xbfc8354bb167f68cul, 0x3fcd988552bb02e2ul};

// J0(x) / x^0 without its zeros, of x^2 in [0, 64], less 56.
constant ulong cocl_j0_table[] = {
    0x3bc51686e3beaa26ul, 0x3f2b755a4e64e436ul, 0xbef42492533d903dul, 0x3ea2f52989b0fd32ul,
    0xbe4232722cf3150eul, 0x3dd586f13f4a499cul, 0xbd616948b5472383ul, 0x3ce49210b31b2312ul,
    0xbc629561cb320120ul, 0x3bda8eda0ff3bb53ul, 0xbb4ecfe66e56cb0dul, 0x3abda0c7d0a3bb8eul,
    0xba27ff679343c308ul, 0x3990c08c85c33a04ul, 0xb8f2a053355a8bd3ul, 0x385ce2a9c73ad287ul};

// 2 J0(x) / (pi x^0), of x^2 in [0, 0.391].
constant ulong cocl_y0_log_table[] = {
    0xbc86d815351ba6d2ul, 0x3fe45f306dc9c883ul, 0xbfc45f306dc9c880ul, 0x3f845f306dc9c1f8ul,
    0xbf321bb94518f031ul, 0x3ed21bb92f4fd107ul, 0xbe672d91a064fd13ul, 0x3df47559dabcc8e2ul};

// x^0 (Y0(x) - 2 log(x) J0(x) / pi), of x^2 in [0, 0.391].
constant ulong cocl_y0_near_table[] = {
    0xbc5ee86398091688ul, 0xbfb2e4d699cbd01eul, 0x3fc6bbcb41034280ul, 0xbf9075b1bbf40b2cul,
    0x3f41a6206b6be5e7ul, 0xbee3e997778ae39aul, 0x3e7bce14dae3cf96ul, 0xbe0a3d25ddfb0817ul};

// Y0(x) without its first zero in [0.625, 2.25], less 1.4375.
constant ulong cocl_y0_middle_table[] = {
    0xbc8010d12faab9b6ul, 0x3fe4e877f61bc0baul, 0xbfd77b3ea62ebc85ul, 0x3fad83e6406dc548ul,
    0xbfa1c3fdef7ca09aul, 0x3f9e5a3ac9ce93e8ul, 0xbf9204a882435f89ul, 0x3f8563fad2199319ul,
    0xbf7a6f25e83c683dul, 0x3f7089ded22b78feul, 0xbf64e109004f4c62ul, 0x3f5a9437a0d66585ul,
    0xbf5109db0f045824ul, 0x3f45fc103283beb9ul, 0xbf3c80ed9478b071ul, 0x3f327b12cedab8fful,
    0xbf28347cf45370c7ul, 0x3f20a1b58c8c249cul, 0xbf15aac6a18ff75aul, 0x3f03201aacc82c5ful,
    0xbefb9865cd4b373aul, 0x3f0ee0ff816ebb8dul, 0xbf02914eee9ef081ul, 0xbf072788bc772780ul,
    0x3efa35e2cb1ce601ul, 0x3f0fb30a5bbc1150ul, 0xbf03609668f7511ful, 0xbf017e14699be0a2ul,
    0x3ef5c4e0db5dffa6ul, 0x3ee95ab0c29ebc0dul, 0xbee0585580cb8eb0ul};

// Y0(x) without its next zeros in [2.25, 8], less 5.125.
constant ulong cocl_y0_far_table[] = {
    0x3c646e814545cbc8ul, 0x3fc222ae0a9833c4ul, 0xbf6a3ca67273761eul, 0xbf893a9a6f9e907aul,
    0x3f3ac996c9d1eafful, 0x3f3816daa3038518ul, 0xbee5c63418f78e18ul, 0xbed9d9b99df1e7a4ul,
    0x3e8911be6fd3337bul, 0x3e6ed1b1343a5ebeul, 0xbe0a40cae80a5d63ul, 0xbe0388379f845f26ul,
    0x3dc30b37b914e542ul, 0xbd84b7f48a15129cul, 0x3d6bf29cc0e2f02ful, 0xbd477d176204ffa6ul,
    0x3d20b794be5a827dul, 0xbcf41bd24fda4ed8ul, 0x3ccbc9765d436359ul, 0xbcb8c71e0a190e07ul,
    0x3c953d19ad3f7d5ful, 0x3c713bc072f3f14cul, 0xbc5181d58359beaaul, 0xbc4390d2a23c12ecul,
    0x3c2130f6d79f0935ul, 0x3bfc2b2815c96e3dul, 0xbbd863ae6b916dd7ul, 0xbbad142e8897700bul,
    0x3b87bea230843cd4ul};

// Hankel's P / sqrt(pi), of 1 / x^2 in [0, 0.0156].
constant ulong cocl_hankel_p0_table[] = {
    0xbc505fa965ef8cb0ul, 0x3fe20dd750429b6dul, 0xbfa44f923a4a75dcul, 0x3fb032cb1bdeaec1ul,
    0xbfd4ac01c21d430cul, 0x400b691f850530f2ul, 0xc04eeaf8de0064aeul, 0x4099cdf00a25a596ul,
    0xc0eb0272e4ae9d2ful, 0x413cb52825fdc4f4ul, 0xc189154fac3aa829ul, 0x41cd3df4bdaf1c78ul,
    0xc200476ac7621267ul};

// Hankel's x Q / sqrt(pi), of 1 / x^2 in [0, 0.0156].
constant ulong cocl_hankel_q0_table[] = {
    0x3bf985a561ecba00ul, 0xbfb20dd7504299fdul, 0x3fa5283851cc04b1ul, 0xbfc066a06ac5ced7ul,
    0x3fef30ed2adafd40ul, 0xc02b784aa3f2d201ul, 0x407310d03836594bul, 0xc0c1c1b09a508f58ul,
    0x4111ea064f6239a9ul, 0xc15f079aef246fb2ul, 0x41a253d371ddd36bul, 0xc1d4dee56f965907ul};

// I0(x) / x^0, of x^2 in [0, 36].
constant ulong cocl_i0_table[] = {0xbc48ba38d2420980ul, 0x3ff0000000000000ul, 0x3fd0000000000001ul,
                                  0x3f8fffffffffffb6ul, 0x3f3c71c71c71cf38ul, 0x3edc71c71c70df52ul,
                                  0x3e72345678a9ee1aul, 0x3e002e85bf453d18ul, 0x3d8522a46382a11aul,
                                  0x3d0522a17c719374ul, 0x3c80b338b9619a5cul, 0x3bf55d54b512eb2ful,
                                  0x3b66bff33ce28582ul, 0x3ad2f809ca57e3b4ul, 0x3a4484d46d5d8532ul};

// I0(x) sqrt(x) / e^x, of 1 / x in [0.00125, 0.167], less 0.078125.
constant ulong cocl_i0_far_table[] = {
    0x3c653dadb18e72c4ul, 0x3fd9cb2accf14128ul, 0x3fac1b02c176d500ul, 0x3fa3078375f23f2eul,
    0x3faaf13977bb830ful, 0x3fc07edbb53fa299ul, 0x3fe0d2e2b8ab171bul, 0x4009f4e05ac3f5cbul,
    0x4032a5b0dc61857ful, 0xc04b7a773b0c9a6dul, 0xc0a87f58d05a54c1ul, 0xc0d6c036f4a0485dul,
    0x41105cc70f878f46ul, 0x415028c786cadb3cul, 0xc17c0c7651895193ul, 0xc1c1c7105827418bul,
    0x41f20205b98f64e1ul, 0x423128bcf31f5542ul, 0xc268e020f4a1c4b3ul, 0xc29a9447e8a96e09ul,
    0x42dcbf671838bcdbul, 0x42fb140e323f2f04ul, 0xc348e0274330832aul, 0xc33abb2f1ae776f8ul,
    0x43adaed7620e64f9ul, 0xc3b9e7884fa48a60ul, 0xc405a25b6d3e4f88ul, 0x44229ca3887a6640ul,
    0x444cecf307ead32cul, 0xc4712eae3a47b29dul};

// J1(x) / x^1 without its zeros, of x^2 in [0, 64], less 56.
constant ulong cocl_j1_table[] = {0x3b67d3918d6c4080ul, 0x3f10634ae24e7a71ul, 0xbecb9936e4725d59ul,
                                  0x3e7295c93a522268ul, 0xbe0c045dc6b352cdul, 0x3d9b67a37820a98ful,
                                  0xbd22f0da7a397d94ul, 0x3ca390e37010c0c0ul, 0xbc1f70055e62f08ful,
                                  0x3b943d13d92d960ful, 0xbb055ff8c7e2442aul, 0x3a72dc6a8ca3ba35ul,
                                  0xb9dc6bfdbc2682a9ul, 0x3941380196feb7eeul, 0xb8ab9b23197a448bul};

// 2 J1(x) / (pi x^1), of x^2 in [0, 1].
constant ulong cocl_y1_log_table[] = {
    0xbc76b344cd4cca74ul, 0x3fd45f306dc9c883ul, 0xbfa45f306dc9c882ul,
    0x3f5b2995e7b7b4a6ul, 0xbf021bb945240c50ul, 0x3e9cf9286cdf77b0ul,
    0xbe2ee7a10565f34dul, 0x3db78b1e59114a78ul, 0xbd3a7c8ba7b3b2ccul};

// x^1 (Y1(x) - 2 log(x) J1(x) / pi), of x^2 in [0, 1].
constant ulong cocl_y1_near_table[] = {
    0x3c8219203974119cul, 0xbfe45f306dc9c883ul, 0xbfc91866143cbc66ul,
    0x3fabd3975c75a8b5ul, 0xbf6835b9788ec071ul, 0x3f12c7dbfcdaafa4ul,
    0xbeb0a77f18b86953ul, 0x3e432d6b1ad3512dul, 0xbdce7920a20b428aul};

// Y1(x) without its first zero in [1, 3], less 2.
constant ulong cocl_y1_middle_table[] = {
    0x3c8e66ad03ebfcdeul, 0x3fe15f9eafe8efd6ul, 0xbfbb3aeff3eecaf6ul, 0xbf9cbc616afa463ful,
    0xbf88473667f19ef0ul, 0x3f860e0d511e02d3ul, 0xbf7204e7c2a1e7faul, 0x3f61548b462771a8ul,
    0xbf51e38ddad694c3ul, 0x3f4212c8ffd1fac6ul, 0xbf3225ae5d9d2589ul, 0x3f2236f4af4bc1c4ul,
    0xbf1244b44039353bul, 0x3f024de40c21625dul, 0xbef256262573eca3ul, 0x3ee270aca9fd965ful,
    0xbed277a0395f492cul, 0x3ec1bb4a87a57f41ul, 0xbeb1b4a56004b6e7ul, 0x3ea6e6c3e60c284bul,
    0xbe971f0d887ac71cul, 0xbe4e376bc1482ad4ul, 0x3e44dfb152eb5f34ul, 0x3e8415c115fcc0b8ul,
    0xbe747fc6d15c08a7ul, 0xbe687540ebfc370bul, 0x3e59013cd76d3a7cul, 0x3e50338c6fa70fe1ul,
    0xbe405d3017d04ab2ul};

// Y1(x) without its next zeros in [3, 8], less 5.5.
constant ulong cocl_y1_far_table[] = {
    0xbc6ffd73e19aefdcul, 0xbfd59f8ff9e374e6ul, 0x3fa3ae4cf580741ful, 0x3fa99a770a1f95dbul,
    0xbf738118d8930c0dul, 0xbf614b2a9f18af29ul, 0x3f25bf2ac1d0a420ul, 0x3f0794529e279a56ul,
    0xbeca8ffe6071d22aul, 0xbea1c0bcc5c01264ul, 0x3e5f8011a40b3e5aul, 0x3e36c38c0c51f766ul,
    0xbdfa794883f09ecdul, 0xbd767fb577a65282ul, 0xbd8d9b79da84f478ul, 0x3d7134853dc446deul,
    0xbd47b10131f171dbul, 0x3d207aa21e522d2dul, 0xbcf2982015ac050cul, 0x3ccc2dc60d0645bdul,
    0xbcb84aa175c96a7cul, 0x3c9103d73e4c25acul, 0x3c62e751ecbde8b9ul, 0xbc38dd9bbfeadbd3ul,
    0xbc2e7f0c5f80bc9ful, 0x3c05a8fd811f92c5ul};

// Hankel's P / sqrt(pi), of 1 / x^2 in [0, 0.0156].
constant ulong cocl_hankel_p1_table[] = {
    0x3c768c02e4058da4ul, 0x3fe20dd750429b6dul, 0x3fb0ecf9db3e3198ul, 0xbfb4d3976da47ee9ul,
    0x3fd86e3111decf39ul, 0xc00f10d3cd117bf2ul, 0x405116c127f501d5ul, 0xc09c136e7d84724eul,
    0x40ed1a75ba4a94f3ul, 0xc13ec3eb4178dd52ul, 0x418acd690736d896ul, 0xc1cf320c9cd2091aul,
    0x42015998a65f87d4ul};

// Hankel's x Q / sqrt(pi), of 1 / x^2 in [0, 0.0156].
constant ulong cocl_hankel_q1_table[] = {
    0x3c223bebc9f39c80ul, 0x3fcb14c2f863e860ul, 0xbfad9eb53f671bcdul, 0x3fc40ba7b10c9db3ul,
    0xbff1feb463d7f19ful, 0x402eb433d0960fa7ul, 0xc074e4f1cc28b5c9ul, 0x40c33965e8a63eb9ul,
    0xc11342cd5024561bul, 0x41609e816d7ebd7cul, 0xc1a3978463d262a3ul, 0x41d648b667eaea1ful};

// I1(x) / x^1, of x^2 in [0, 36].
constant ulong cocl_i1_table[] = {0xbc0be55692b2c300ul, 0x3fe0000000000000ul, 0x3fb0000000000000ul,
                                  0x3f65555555555552ul, 0x3f0c71c71c71c85ful, 0x3ea6c16c16c13eacul,
                                  0x3e3845c8a0d508e8ul, 0x3dc27e4fb6def0c8ul, 0x3d4522a4513d933cul,
                                  0x3cc2c974272b6802ul, 0x3c3ab84562078d85ul, 0x3baf14883221bec8ul,
                                  0x3b1e4b36a634407ful, 0x3a878c20f2bf8a0eul, 0x39f6fee4007fbfb5ul};

// I1(x) sqrt(x) / e^x, of 1 / x in [0.00125, 0.167], less 0.078125.
constant ulong cocl_i1_far_table[] = {
    0x3c6e06a7515bb6dcul, 0x3fd8c3bdda660b67ul, 0xbfc432999db9fee6ul, 0xbfae4fefa11a5126ul,
    0xbfb1f638e91db95eul, 0xbfc4163292f7828ful, 0xbfe35631e0d8ddbbul, 0xc00ce5f0e300e00bul,
    0xc034e1cf04775546ul, 0x40482ea7a310a4a0ul, 0x40a9a84955658322ul, 0x40d9177b21c0653bul,
    0xc1105318415e53b1ul, 0xc15145d59d1387c3ul, 0x417b3778ce8ce9edul, 0x41c2dc2287782669ul,
    0xc1f1a839a57f8d8dul, 0xc23243f9e013a1e4ul, 0x4268d60e53bd8ea3ul, 0x429ca511f9a26cb7ul,
    0xc2dd119520a42f12ul, 0xc2fe2021b4f2dbdaul, 0x43495df66861bb4ful, 0x434384a8dce5fc0bul,
    0xc3ae741e227af108ul, 0x43b84273ef6a54d4ul, 0x44064cd38c6243d5ul, 0xc4229be24ce84043ul,
    0xc44dee16fe21474eul, 0x4471833faac5e3f4ul};
