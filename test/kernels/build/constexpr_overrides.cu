// flags: -std=c++20
// Whether a virtual function is constexpr has no bearing on what it overrides.
#include "check.h"

struct Shape {
    constexpr virtual int corners() const { return 0; }
    virtual int sides() const { return 0; }
    constexpr virtual int faces() const { return 0; }
    virtual int edges() const = 0;
    constexpr virtual const Shape *self() const { return nullptr; }
    constexpr virtual int operator()(int x) const { return x; }
    virtual int operator[](int x) const { return x; }
    virtual int scaled(int x) const { return x; }
};
struct Square : Shape {
    int corners() const { return 4; }
    constexpr int sides() const noexcept { return 4; }
    int faces() const override;
    constexpr int edges() const { return 4; }
    const Square *self() const { return this; }
    int operator()(int x) const { return 2 * x; }
    constexpr int operator[](int x) const { return 3 * x; }
    constexpr int scaled(float) const { return -1; } // this one only hides
};
int Square::faces() const { return 1; }
struct Triangle : Shape {
    using Shape::corners;
    constexpr int corners() const { return 3; }
    constexpr int edges() const final { return 3; }
};
template <int N> struct Polygon : Square {
    constexpr int corners() const { return N; }
};
// clang-format off
struct Zero { virtual int operator-() const = 0; constexpr virtual operator int() const { return 0; } };
struct One : Zero { operator int() const { return 1; } constexpr int operator-() const { return -1; } };
// clang-format on

int main() {
    Square square;
    const Shape &shape = square, &triangle = Triangle(), &hexagon = Polygon<6>();
    CHECK(shape.corners() == 4 && shape.sides() == 4 && shape.faces() == 1 && shape.edges() == 4);
    CHECK(shape.self() == &square && shape.scaled(5) == 5);
    CHECK(triangle.corners() == 3 && triangle.edges() == 3 && hexagon.corners() == 6);
    CHECK(shape(1) == 2 && shape[1] == 3);
    const Zero &number = One();
    CHECK(number == 1 && -number == -1);
    return pass();
}
