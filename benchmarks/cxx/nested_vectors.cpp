// The cheapest way to go through one stop, on vectors of vectors.
#include <algorithm>
#include <vector>

#include "../c/bench.h"

using Table = std::vector<std::vector<float>>;

void two_legs(const Table &first, const Table &second, Table &best) {
    for (size_t i = 0; i < first.size(); i++)
        for (size_t j = 0; j < second[0].size(); j++)
            for (size_t k = 0; k < second.size(); k++) best[i][j] = std::min(best[i][j], first[i][k] + second[k][j]);
}

int main() {
    int n = size(500);
    Table fares(n, std::vector<float>(n)), best(n, std::vector<float>(n, 9));
    for (auto &row : fares)
        for (float &fare : row) fare = random_bits() / 16777216.0f;
    TIMED(two_legs(fares, fares, best));
    for (auto &row : best) digest(row.data(), sizeof(float) * n);
    return finish();
}
