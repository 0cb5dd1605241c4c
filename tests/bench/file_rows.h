/* Commands from file to file, each beside its floor: the time of its slowest stage alone. */
#pragma once

/* A turntable, and a batch of thumbnails. */
void batch_rows(void);
/* One model with five large textures. */
void jpeg_rows(void);
/* A normal map to a DDS. */
void bc5_rows(void);
