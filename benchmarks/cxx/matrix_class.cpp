// A product through the operators of a matrix class.
#include <cassert>
#include <vector>

#include "../c/bench.h"

template <class T> class Matrix {
    int rows_, columns_;
    std::vector<T> cells_;

  public:
    Matrix(int rows, int columns) : rows_(rows), columns_(columns), cells_(rows * columns) {}
    int rows() const { return rows_; }
    int columns() const { return columns_; }
    T &operator()(int i, int j) { return cells_[i * columns_ + j]; }
    const T &operator()(int i, int j) const {
        assert(i >= 0 && i < rows_ && j >= 0 && j < columns_);
        return cells_[i * columns_ + j];
    }
    auto begin() { return cells_.begin(); }
    auto end() { return cells_.end(); }
};

template <class T> Matrix<T> operator*(const Matrix<T> &a, const Matrix<T> &b) {
    Matrix<T> c(a.rows(), b.columns());
    for (int i = 0; i < a.rows(); i++)
        for (int j = 0; j < b.columns(); j++)
            for (int k = 0; k < a.columns(); k++) c(i, j) += a(i, k) * b(k, j);
    return c;
}

int main() {
    int n = size(500);
    Matrix<double> a(n, n), b(n, n), c(0, 0);
    for (double &x : a) x = random_bits() / 16777216.0;
    for (double &x : b) x = random_bits() / 16777216.0;
    TIMED(c = a * b);
    digest(&c(0, 0), sizeof(double) * n * n);
    return finish();
}
