/* From Drag[en]gine's left-handed space to glTF's, by mirroring Z. */
#ifndef SN_SPACE_H
#define SN_SPACE_H

#include "import/xml.h"

#define SN_DEGREES_PER_RADIAN 57.29577951308232

typedef struct sn_turn {
    double x, y, z, w;
} sn_turn;

/* Serves positions, axes and Euler angles alike. */
sn_triple sn_mirrored(sn_triple triple);

sn_triple sn_scaled(sn_triple triple, double factor);
bool sn_is_all(sn_triple triple, double value);

/* From degrees in glTF's space, composed as Ry·Rx·Rz. */
sn_turn sn_turn_of(sn_triple degrees);

/* `b` first, then `a`. */
sn_turn sn_turn_product(sn_turn a, sn_turn b);

sn_triple sn_turned_point(sn_turn turn, sn_triple point);

#endif
