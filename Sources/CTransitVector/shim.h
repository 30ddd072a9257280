// Instructions that Swift cannot name. A comparison covers 64 bytes, and bit N of its result stands for byte N.
//
// Swift's SIMD types cannot gather a comparison into bits, and here they compile to a loop over the lanes.
#pragma once
#include <stdint.h>

typedef signed char transit_lane __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t transit_words __attribute__((vector_size(16)));

/// For any little-endian processor: the multiplication moves the top bit of each byte into the top byte.
static inline uint64_t transit_portable_bits(uint64_t low, uint64_t high) {
    const uint64_t tops = 0x8080808080808080u, gather = 0x0002040810204081u;
    return (low & tops) * gather >> 56 | (high & tops) * gather >> 56 << 8;
}

static inline uint64_t transit_lane_bits(transit_lane matches) {
#ifdef __SSE2__
    return (uint32_t)__builtin_ia32_pmovmskb128((char __attribute__((vector_size(16))))matches);
#else
    return transit_portable_bits(((transit_words)matches)[0], ((transit_words)matches)[1]);
#endif
}

static inline uint64_t transit_bytes_equal(const void *block, signed char first, signed char second) {
    const transit_lane *lanes = block;
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++) bits |= transit_lane_bits((lanes[i] == first) | (lanes[i] == second)) << 16 * i;
    return bits;
}

/// The comparison is signed, so that bytes beyond ASCII match too.
static inline uint64_t transit_bytes_below(const void *block, signed char bound) {
    const transit_lane *lanes = block;
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++) bits |= transit_lane_bits(lanes[i] < bound) << 16 * i;
    return bits;
}

/// Starts to fetch memory that will soon be read. Any address is safe.
static inline void transit_prefetch(const void *address) {
    __builtin_prefetch(address);
}
