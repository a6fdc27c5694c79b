// Black-Scholes prices of European calls: logarithm, exponential, error function, division.
#include "bench.h"

__host__ __device__ inline float call_price(float spot, float strike, float years, float rate,
                                            float volatility) {
    float spread = volatility * sqrtf(years);
    float d1 = (logf(spot / strike) + (rate + 0.5f * volatility * volatility) * years) / spread;
    float n1 = 0.5f * erfcf(-d1 * 0.70710678f), n2 = 0.5f * erfcf((spread - d1) * 0.70710678f);
    return spot * n1 - strike * expf(-rate * years) * n2;
}

__global__ void price_calls(const float *spot, const float *strike, const float *years,
                            float *price, float rate, float volatility, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) price[i] = call_price(spot[i], strike[i], years[i], rate, volatility);
}

BENCHMARK(option_pricing) {
    int n = scaled(8 << 20);
    std::vector<float> spot = random_floats(n, 5, 30), strike = random_floats(n, 1, 100),
                       years = random_floats(n, 0.25f, 10);
    DeviceArray<float> d_spot(spot), d_strike(strike), d_years(years), d_price(n);
    measure(60, [&] {
        price_calls<<<blocks_for(n, 256), 256>>>(d_spot, d_strike, d_years, d_price, 0.02f, 0.3f,
                                                 n);
    });
    for (int i : samples(n))
        expect_near(d_price.at(i), call_price(spot[i], strike[i], years[i], 0.02f, 0.3f), 1e-4);
}
