#include "render/hecto-track.h"

const HectoGroupType *const hecto_group_types[] = {
  &hecto_group_activity,
  &hecto_group_capabilities,
  NULL,
};

HectoTrack *
hecto_track_new (const HectoTrackClass *class, HectoCap cap)
{
  HectoTrack *self = g_new (HectoTrack, 1);

  *self = (HectoTrack){ class, cap };
  return self;
}

void
hecto_track_free (HectoTrack *self)
{
  self->class->free (self);
}
