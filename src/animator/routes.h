/* A route takes a controller's travel through one link, to travel in a clip. */
#ifndef SN_ROUTES_H
#define SN_ROUTES_H

#include "animator/journeys.h"
#include "animator/preparing.h"

/* A stretch of a link's source over which its result goes one way, without a break. */
typedef struct sn_stretch {
    double x;
    float first, last;
} sn_stretch;

typedef struct sn_route {
    uint32_t travel;      /* numbers */
    double min, max;      /* of the controller that travels */
    double scale, offset; /* from there to the link's own, which may follow it in an inner file */
    float factor;
    sn_link link;
    uint32_t stretch_count;
    sn_stretch *stretches;
} sn_route;

/* Has the travel kept of a controller, or of the one that it follows, and returns the number where.
 * `route` is given that controller's range, and the way from it. */
uint32_t sn_declare_travel(sn_preparing *prep, uint32_t controller, sn_route *route);

/* NULL unless the target is one link from a controller, times a constant. */
const sn_route *sn_declare_route(sn_preparing *prep, sn_target target);

/* Call it once in each update, before any journey along the route. */
void sn_note_route_entry(const sn_player *player, double *numbers);

void sn_follow_route(sn_journey *journey, const sn_player *player, const double *numbers);

#endif
