//! The codes of this crate's problems.

tronie_report::codes! {
    GPU_UNAVAILABLE "gpu-unavailable"
        "--gpu needs a build with the feature `gpu`, and an adapter of Vulkan, Metal or Direct3D 12."
        "Drawing on the CPU in its place would give timings that mislead."
    GPU_FAILED "gpu-failed"
        "A GPU must have the memory for a picture, and must finish it."
        "What a failed GPU leaves in its memory is not the picture, and must not be written as if it were."
}
