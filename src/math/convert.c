/* From a matrix back to a transform. */
#include <math.h>

#include <sinew/types.h>

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double out[3]) {
    for (int i = 0; i < 3; i++) {
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

/* Returns the length that the vector had. */
static double normalize(double v[3]) {
    double length = sqrt(dot(v, v));
    for (int i = 0; i < 3 && length > 0; i++) {
        v[i] /= length;
    }
    return length;
}

/* Gives the axes that a scale of 0 has flattened a direction again, square to the others. */
static void complete_axes(double axes[3][3]) {
    int first = 0;
    while (first < 2 && dot(axes[first], axes[first]) == 0) {
        first++;
    }
    if (dot(axes[first], axes[first]) == 0) {
        axes[first][first] = 1;
    }
    double *second = axes[(first + 1) % 3];
    double *third = axes[(first + 2) % 3];
    if (dot(second, second) == 0) {
        cross(third, axes[first], second);
    }
    for (int attempt = 2; normalize(second) == 0 && attempt < 5; attempt++) {
        double helper[3] = {0};
        helper[(first + attempt) % 3] = 1;
        cross(helper, axes[first], second);
    }
    if (dot(third, third) == 0) {
        cross(axes[first], second, third);
    }
}

/* Shepperd's method: each row of `products` is the quaternion times one of its own components, and the row
 * of the largest component loses the least. */
static void axes_to_rotation(double axes[3][3], float rotation[4]) {
    const double *x = axes[0];
    const double *y = axes[1];
    const double *z = axes[2];
    const double products[4][4] = {
        {1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
        {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
        {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
        {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
    };
    int largest = 3;
    for (int i = 0; i < 3; i++) {
        largest = products[i][i] > products[largest][largest] ? i : largest;
    }
    const double *q = products[largest];
    double length = sqrt(dot(q, q) + q[3] * q[3]);
    for (int i = 0; i < 4; i++) {
        rotation[i] = (float)(q[i] / (q[3] < 0 ? -length : length));
    }
}

sinew_transform sinew_decompose(const sinew_mat3x4 *matrix) {
    sinew_transform result;
    double axes[3][3];
    for (int i = 0; i < 3; i++) {
        for (int row = 0; row < 3; row++) {
            axes[i][row] = matrix->m[row][i];
        }
        result.position[i] = matrix->m[i][3];
        result.scale[i] = (float)normalize(axes[i]);
    }
    double normal[3];
    cross(axes[1], axes[2], normal);
    if (dot(axes[0], normal) < 0) {
        result.scale[0] = -result.scale[0];
        for (int row = 0; row < 3; row++) {
            axes[0][row] = -axes[0][row];
        }
    }
    complete_axes(axes);
    axes_to_rotation(axes, result.rotation);
    return result;
}
