// Swift's SIMD types have no way to gather a comparison into the bits of an integer.
#pragma once

#ifdef __SSE2__
typedef signed char transit_bytes16 __attribute__((ext_vector_type(16)));

static inline int transit_top_bits(transit_bytes16 bytes) {
    return __builtin_ia32_pmovmskb128((char __attribute__((vector_size(16))))bytes);
}
#endif
