extends Node
## Does the jobs of jobs.json with the exports in cast/, and prints one line of JSON.

## The runtime has no editor, so the import script gets this in place of its base class.
const IMPORTER := """
var source_file: String
func get_source_file() -> String:
	return source_file
"""

var _scenes := {}


func _ready() -> void:
	var jobs: Dictionary = load("res://jobs.json").data
	var pictures := []
	for shot: Dictionary in jobs.get("shots", []):
		pictures.append(await _draw(shot))
	var uniforms := []
	for source: String in jobs.get("shaders", []):
		var shader := Shader.new()
		shader.code = source
		uniforms.append(shader.get_shader_uniform_list().size())
	var scenes := {}
	for model: String in _scenes:
		scenes[model] = _describe(_scenes[model])
	print(JSON.stringify({"pictures": pictures, "uniforms": uniforms, "scenes": scenes}))


## The scene as the editor would leave it: imported, saved, and loaded again.
func _imported(model: String) -> Node3D:
	var path := "res://cast/" + model
	var state := GLTFState.new()
	state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_EMBED_AS_UNCOMPRESSED
	var document := GLTFDocument.new()
	document.append_from_file(path, state)
	var scene := document.generate_scene(state)
	if not FileAccess.file_exists(path.get_basename() + ".look.json"):
		return scene
	var script := GDScript.new()
	script.source_code = (
		FileAccess.get_file_as_string("res://cast/tronie/import.gd")
		. replace("EditorScenePostImport", "RefCounted")
		. replace('preload("', 'preload("res://cast/tronie/')
	) + IMPORTER
	script.reload()
	var importer: RefCounted = script.new()
	importer.source_file = path
	var packed := PackedScene.new()
	packed.pack(importer._post_import(scene))
	ResourceSaver.save(packed, "user://imported.scn")
	return ResourceLoader.load("user://imported.scn", "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()


func _draw(shot: Dictionary) -> String:
	if not _scenes.has(shot.model):
		_scenes[shot.model] = _imported(shot.model)
	var scene: Node3D = _scenes[shot.model]
	var view := SubViewport.new()
	view.size = Vector2i(shot.width, shot.height)
	view.own_world_3d = true
	view.transparent_bg = true
	view.msaa_3d = Viewport.MSAA_4X
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	# Those out of view come first, and must not use up what the one in view needs.
	for index in int(shot.get("others", 0)):
		var other := scene.duplicate()
		other.position.y = -100.0
		view.add_child(other)
	view.add_child(scene)
	view.add_child(_camera(shot, shot.box if shot.has("box") else scene.constants.frames[shot.frame]))
	add_child(view)
	if shot.has("clip"):
		var player: AnimationPlayer = scene.find_child("AnimationPlayer")
		player.play(shot.clip)
		player.seek(shot.time, true)
		player.pause()
	for mesh: MeshInstance3D in scene.find_children("*", "MeshInstance3D"):
		for shape in mesh.get_blend_shape_count():
			var is_wanted: bool = mesh.mesh.get_blend_shape_name(shape) == shot.get("expression", "")
			mesh.set_blend_shape_value(shape, float(is_wanted))
	for frame in 2:
		await RenderingServer.frame_post_draw
	var png := view.get_texture().get_image().save_png_to_buffer()
	view.remove_child(scene)
	view.queue_free()
	return Marshalls.raw_to_base64(png)


## The camera of tronie draw.
func _camera(shot: Dictionary, frame: Dictionary) -> Camera3D:
	var camera := Camera3D.new()
	var height: float = maxf(frame.size[0] / shot.width, frame.size[1] / shot.height) * shot.height
	var distance := 5.0
	if shot.has("fov"):
		camera.set_perspective(shot.fov, 0.05, 20.0)
		distance = height / 2.0 / tan(deg_to_rad(shot.fov / 2.0)) + frame.front_m
	else:
		camera.set_orthogonal(height, 0.05, 20.0)
	camera.rotation_degrees = Vector3(-2.0, shot.get("yaw", 0.0), 0.0)
	camera.position = Vector3(frame.pivot[0], frame.pivot[1], frame.pivot[2]) + camera.basis.z * distance
	return camera


func _describe(scene: Node) -> Dictionary:
	var counts := {"surfaces": 0, "painted": 0, "outlined": 0, "loops": {}}
	for node: MeshInstance3D in scene.find_children("*", "MeshInstance3D"):
		for index in node.mesh.get_surface_count():
			var material := node.mesh.surface_get_material(index)
			counts.surfaces += 1
			counts.painted += int(material is ShaderMaterial)
			counts.outlined += int(material.next_pass != null)
	var player: AnimationPlayer = scene.find_child("AnimationPlayer")
	for clip in player.get_animation_list():
		counts.loops[clip] = player.get_animation(clip).loop_mode != Animation.LOOP_NONE
	return counts
