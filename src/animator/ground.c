#include "animator/ground.h"

#include "animator/history.h"
#include "animator/placing.h"
#include "math/functions.h"

bool sn_cast(const sinew_ground *ground, const sinew_ray *ray, sinew_hit *hit) {
    const sn_vec3 back = vec3_scale(vec3_all(ray->direction), -1);
    *hit = (sinew_hit){0, {back.x, back.y, back.z}};
    if (!ground->cast || !ground->cast(ground->user, ray, hit) ||
        !(hit->distance >= 0 && hit->distance <= ray->length)) {
        return false;
    }
    float *normal = hit->normal;
    if (!isfinite(normal[0]) || !isfinite(normal[1]) || !isfinite(normal[2]) || !sn_normalize(normal, 3)) {
        vec3_put(normal, back);
    } else if (vec3_dot(vec3_all(normal), back) < 0) {
        vec3_put(normal, vec3_scale(vec3_all(normal), -1));
    }
    return true;
}

sn_vec3 sn_standable(sn_vec3 normal) {
    const sn_vec3 up = {0, 1, 0};
    normal = vec3_direction(vec3_bounded(normal), up);
    normal.y = fmaxf(normal.y, 0.5F);
    return vec3_direction(normal, up);
}

sn_patch sn_ground_at(const sn_terrain *terrain, sn_vec3 point) {
    const sn_patch flat = {{point.x, sn_height_on(&terrain->plane, point), point.z}, terrain->plane.normal};
    if (!terrain->ground) {
        return flat;
    }
    /* Ground that is farther up or down than this is a wall or a drop, which no foot is put on. */
    const float reach = 0.6F * terrain->leg + vec3_length(sn_level_part(point));
    const sn_trs *world = terrain->world;
    const sn_vec3 top = vec3_mul((sn_vec3){point.x, reach, point.z}, world->scale);
    const sn_vec3 origin = vec3_add(world->position, quat_rotate(world->rotation, top));
    const float size = fabsf(world->scale.y);
    sinew_ray ray = {.length = 2 * reach * size};
    vec3_put(ray.origin, origin);
    vec3_put(ray.direction, quat_rotate(world->rotation, (sn_vec3){0, world->scale.y < 0 ? 1 : -1, 0}));
    sinew_hit hit;
    if (!(ray.length > 0 && isfinite(ray.length + origin.x + origin.y + origin.z)) ||
        !sn_cast(terrain->ground, &ray, &hit)) {
        return flat;
    }
    const sn_vec3 normal = vec3_mul(quat_unrotate(world->rotation, vec3_all(hit.normal)), world->scale);
    return (sn_patch){{point.x, reach - hit.distance / size, point.z}, sn_standable(normal)};
}

void sinew_set_ground(sinew_instance *instance, const sinew_ground *ground) {
    const sinew_animator *animator = instance->animator;
    const sinew_ground chosen = ground ? *ground : (sinew_ground){NULL, NULL};
    if (instance->outputs) {
        instance->outputs->ground = chosen;
    }
    for (uint32_t i = 0; i < animator->probed_leg_count; i++) {
        const sn_probed_leg *leg = &animator->probed_legs[i];
        sn_patch patch = {.normal = {0, 1, 0}};
        if (chosen.cast) {
            const sn_trs world = sn_world_at(instance->inputs + animator->world + SN_WORLD_FLOATS);
            const sn_matrix tip =
                sn_bone_matrix(&animator->model->skeleton, sn_current_pose(instance), leg->tip);
            patch = sn_ground_at(&(sn_terrain){&chosen, &world, patch, leg->length},
                                 vec3_bounded(sn_column(&tip, 3)));
        }
        float *set = instance->inputs + leg->input + SN_UNLATCHED;
        vec3_put(set, patch.normal);
        set[3] = patch.point.y;
    }
}
