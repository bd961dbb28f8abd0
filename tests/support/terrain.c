#include "support/terrain.h"

#include <math.h>

double terrain_height(const terrain *land, double x, double z) {
    const double run = fmax(z - land->start, 0);
    return x * land->side_slope + run * land->slope +
           (land->tread > 0 ? ceil(run / land->tread) * land->rise : 0);
}

static bool cast(void *user, const sinew_ray *ray, sinew_hit *hit) {
    terrain *land = user;
    land->rays++;
    hit->distance = (float)(ray->origin[1] - terrain_height(land, ray->origin[0], ray->origin[2]));
    hit->normal[0] = (float)-land->side_slope;
    hit->normal[2] = ray->origin[2] > land->start ? (float)-land->slope : 0;
    return hit->distance >= 0 && hit->distance <= ray->length;
}

sinew_ground ground_of(terrain *land) {
    return (sinew_ground){cast, land};
}
