extends Node3D
## The root of a figure in one of Tronie's looks. In every frame it tells the shaders of the camera and the light.

const Frame = preload("frame.gd")

## The key light. With none, the figure's own light turns with the camera.
@export var light: DirectionalLight3D
## From the figure's table.
@export_storage var constants: Dictionary

var _materials: Array[ShaderMaterial]
var _skeleton: Skeleton3D
var _head := -1


func _ready() -> void:
	for node: MeshInstance3D in find_children("*", "MeshInstance3D", true, false):
		for index in node.get_surface_override_material_count():
			var shared := node.get_active_material(index) as ShaderMaterial
			if shared != null:
				node.set_surface_override_material(index, _own(shared))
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
	var packed := Projection(
		Vector4(live.key.x, live.key.y, live.key.z, live.pixel_m),
		Vector4(live.face_key.x, live.face_key.y, live.face_key.z, live.ink_px),
		Vector4(live.dark_side, live.turn, live.jump_m, 0.0),
		Vector4(turn.x, turn.y, turn.z, turn.w)
	)
	for material in _materials:
		material.set_shader_parameter("live", packed)


## A copy of a material and of its outline, for this figure alone. Instance uniforms would do without copies, but the
## Compatibility renderer has room for those of only a few meshes.
func _own(shared: ShaderMaterial) -> ShaderMaterial:
	var copy: ShaderMaterial = shared.duplicate()
	if shared.next_pass is ShaderMaterial:
		copy.next_pass = _own(shared.next_pass)
	_materials.append(copy)
	return copy


static func _vector(three: Array) -> Vector3:
	return Vector3(three[0], three[1], three[2])
