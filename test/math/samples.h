// The arguments that a function is tried on: every pair of edge cases, then random numbers of
// several kinds, each of which finds a different kind of fault. They are the same on every run.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <vector>

template <class T> struct Sample { T x, y, z, w; };

template <class T> __host__ __device__ uint64_t to_bits(T x) {
    std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t> bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

template <class T> T from_bits(uint64_t bits) {
    T x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// SplitMix64.
struct Random {
    uint64_t state = 0;

    uint64_t bits() {
        uint64_t x = state += 0x9e3779b97f4a7c15;
        x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
        x = (x ^ x >> 27) * 0x94d049bb133111eb;
        return x ^ x >> 31;
    }
    int below(int limit) { return int(bits() % limit); }
    long double between(double low, double high) {
        return low + (high - low) * (bits() * 0x1p-64L);
    }
    long double scaled(int least, int most) {
        return std::ldexp(between(-1, 1), least + below(most - least));
    }
};

template <class T> T random_number(Random &random, int kind, double low, double high) {
    if constexpr (std::is_integral_v<T>) {
        // Few significant bits make ties.
        uint64_t bits = random.bits() >> random.below(64);
        return T(kind % 2 ? random.bits() : bits << random.below(64));
    } else {
        switch (kind) {
        case 0: return from_bits<T>(random.bits());
        case 1: return T(random.scaled(-30, 11));
        case 2: return T(random.scaled(10, 66));
        case 3: return T((random.below(17) - 8) * 0.5L + random.scaled(-60, 0));
        case 4: return T(random.below(1 << random.below(20)) * 1.57079632679489661923L);
        case 5: // denormals, their neighbours, and factors that lead from one to the other
            return T(random.scaled(-20, 30) *
                     (random.below(3) ? std::numeric_limits<T>::min() : 1));
        default: return T(random.between(low, high));
        }
    }
}

template <class T> std::vector<T> edge_cases() {
    using Limits = std::numeric_limits<T>;
    std::vector<T> edges = {
        0, 1, 2, 3, T(0.5), Limits::max(), Limits::min(), Limits::denorm_min(), Limits::infinity()};
    for (size_t i = 0, count = edges.size(); i < count; i++) edges.push_back(T(-edges[i]));
    edges.push_back(Limits::quiet_NaN());
    return edges;
}

template <class T> std::vector<Sample<T>> make_samples(size_t count, double low, double high) {
    Random random;
    std::vector<Sample<T>> samples;
    const std::vector<T> edges = edge_cases<T>();
    auto any_edge = [&] { return edges[random.below(int(edges.size()))]; };
    for (T y : edges) {
        for (T x : edges) samples.push_back({x, y, any_edge(), any_edge()});
    }
    while (samples.size() < count) {
        int kind = random.below(10);
        auto next = [&] { return random_number<T>(random, kind, low, high); };
        Sample<T> sample = {next(), next(), next(), next()};
        // Sums that cancel.
        if (std::is_floating_point_v<T> && random.below(8) == 0) {
            if (random.below(2)) sample.y = T(sample.x * (random.scaled(-60, 0) - 1));
            sample.z = T(-(long double)sample.x * sample.y);
        }
        samples.push_back(sample);
    }
    samples.resize(count);
    return samples;
}
