/* An animator that is loaded as a layer has two more rules. The first shows the pose below in place of the
 * rest pose, and the last goes back towards that by what the layer's weight lacks of 1. */
#ifndef SN_LAYERS_H
#define SN_LAYERS_H

#include "animator/preparing.h"

enum { SN_LAYER_RULES = 2 };

/* Does nothing unless the load's options ask for a layer. */
void sn_declare_layer(sn_preparing *prep);

void sn_open_layer(const sn_preparing *prep, sn_rule *rule, sn_gate *gate);
void sn_close_layer(const sn_preparing *prep, sn_rule *rule, sn_gate *gate);

#endif
