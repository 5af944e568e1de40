// The potential of charges at each of some points, with small value types and range-for.
#include <cmath>
#include <vector>

#include "../c/bench.h"

struct Vector {
    double x, y, z;
    Vector operator-(const Vector &other) const { return {x - other.x, y - other.y, z - other.z}; }
    double norm() const { return std::sqrt(x * x + y * y + z * z); }
};
struct Charge { Vector place; double size; };

void potential(const std::vector<Charge> &charges, const std::vector<Vector> &points, std::vector<double> &out) {
    for (size_t i = 0; i < points.size(); i++) {
        double sum = 0;
        for (const Charge &charge : charges) sum += charge.size / (points.at(i) - charge.place).norm();
        out.at(i) = sum;
    }
}

int main() {
    int n = size(4000);
    double *v = doubles(7 * n);
    std::vector<Charge> charges;
    std::vector<Vector> points;
    for (int i = 0; i < n; i++, v += 7) {
        charges.push_back({{v[0], v[1], v[2]}, v[3]});
        points.push_back({v[4], v[5], v[6]});
    }
    std::vector<double> out(n);
    TIMED(potential(charges, points, out));
    digest(out.data(), sizeof(double) * n);
    return finish();
}
