//! The largest model that is read. Claims are held against these before memory is set aside for them.

/// Bytes read and unpacked, in all: JSON, buffers, picture files, and the vertices and shapes made from them.
pub const MAX_BYTES: usize = 1 << 30;
/// Objects in the JSON.
pub const MAX_JSON_OBJECTS: usize = 1_000_000;
/// Values in the JSON.
pub const MAX_JSON_VALUES: usize = 8_000_000;
/// Nesting in the parts of the JSON that are read. The figure is the parser's own.
pub const MAX_JSON_DEPTH: usize = 127;
/// A URI that is not a data URI.
pub const MAX_PATH_BYTES: usize = 4_096;
/// Nodes.
pub const MAX_NODES: usize = 65_536;
/// Generations of nodes, from a root to a leaf.
pub const MAX_NODE_DEPTH: usize = 1_024;
/// Materials.
pub const MAX_MATERIALS: usize = 4_096;
/// Morph targets of one mesh.
pub const MAX_SHAPES: usize = 4_096;
/// Sets of texture coordinates on one primitive. Later ones are ignored.
pub const MAX_UV_SETS: usize = 8;
/// Primitives, both as stored and as placed by nodes.
pub const MAX_PRIMITIVES: usize = 65_536;
/// Vertices, both as stored and as placed by nodes.
pub const MAX_VERTICES: usize = 4_000_000;
/// Triangles, both as stored and as placed by nodes.
pub const MAX_TRIANGLES: usize = 4_000_000;
/// Vertices that shapes move, summed over every shape of every placed mesh.
pub const MAX_SHAPE_OFFSETS: usize = 32_000_000;
/// Joints, summed over every node with a skin.
pub const MAX_JOINTS: usize = 4_000_000;
/// Binds, summed over every expression of a VRM 0.x file, where one bind reaches many nodes.
pub const MAX_BINDS: usize = 1_000_000;
/// Spring joints and colliders, and the links from chains to groups of colliders.
pub const MAX_SPRING_PARTS: usize = 65_536;
/// Bytes in a BVH file.
pub const MAX_BVH_BYTES: usize = 128 << 20;
/// Texels of all the textures that materials use: sixteen of 4096 by 4096.
pub const MAX_TEXELS: usize = 1 << 28;
