extends Node3D
## The root of a figure in Tronie's painted look. In every frame it tells the shaders of the camera and the light.

const Frame = preload("frame.gd")
const LIVE: Array[String] = [
	"key", "face_key", "pixel_m", "ink_px", "dark_side", "turn", "jump_m"
]

## The key light. With none, the figure's own light turns with the camera.
@export var light: DirectionalLight3D
## From the figure's table.
@export_storage var constants: Dictionary

var _meshes: Array[Node]
var _skeleton: Skeleton3D
var _head := -1


func _ready() -> void:
	_meshes = find_children("*", "MeshInstance3D", true, false)
	var skeletons := find_children("*", "Skeleton3D", true, false)
	if constants.head_name != null and not skeletons.is_empty():
		_skeleton = skeletons[0]
		# Godot takes these two characters out of a bone's name.
		_head = _skeleton.find_bone(constants.head_name.replace(":", "_").replace("/", "_"))


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera == null:
		return
	var to_view := camera.get_camera_transform().affine_inverse()
	var head := to_view * global_transform
	var turn := Quaternion.IDENTITY
	if _head >= 0:
		var rest := _skeleton.get_bone_global_rest(_head)
		var moved := _skeleton.get_bone_global_pose(_head) * rest.affine_inverse()
		head = to_view * _skeleton.global_transform * moved
		turn = moved.basis.get_rotation_quaternion()
	var projection := camera.get_camera_projection()
	var height_px := float(get_viewport().get_texture().get_height())
	var depth := maxf(-(head * _vector(constants.frames.face.pivot)).z, camera.near)
	var pixel := 2.0 / (projection.y.y * height_px) * (1.0 if projection.is_orthogonal() else depth)

	var view: Dictionary = constants.style.duplicate()
	view.key = _vector(constants.key)
	if light != null:
		view.key = (to_view.basis * light.global_basis.z).normalized()
	view.left = head.basis.x.normalized()
	view.up = head.basis.y.normalized()
	view.ahead = head.basis.z.normalized()
	view.pixel_m = pixel / global_basis.x.length()
	view.height_px = height_px
	var live := Frame.frame(view)
	for mesh: MeshInstance3D in _meshes:
		mesh.set_instance_shader_parameter("head_turn", Vector4(turn.x, turn.y, turn.z, turn.w))
		for each in LIVE:
			mesh.set_instance_shader_parameter("live_" + each, live[each])


static func _vector(three: Array) -> Vector3:
	return Vector3(three[0], three[1], three[2])
