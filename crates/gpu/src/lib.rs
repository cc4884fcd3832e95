//! Draws scenes on a graphics card, with shaders printed from the same source that the processor runs.
