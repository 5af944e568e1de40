// A density estimate, with iterators, algorithms and a lambda.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "../c/bench.h"

void estimate(const std::vector<double> &samples, const std::vector<double> &at, double width, std::vector<double> &out) {
    std::transform(at.begin(), at.end(), out.begin(), [&](double x) {
        return std::accumulate(samples.begin(), samples.end(), 0.0, [&](double sum, double sample) {
            double distance = (x - sample) / width;
            return sum + std::exp(-0.5 * distance * distance);
        });
    });
}

int main() {
    int n = size(4000);
    double *values = doubles(2 * n);
    std::vector<double> samples(values, values + n), at(values + n, values + 2 * n), density(n);
    TIMED(estimate(samples, at, 0.1, density));
    digest(density.data(), sizeof(double) * n);
    return finish();
}
