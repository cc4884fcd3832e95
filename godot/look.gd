extends RefCounted
## Gives each surface of a figure its printed shader, from the table that lies beside the figure's GLB.

const Figure = preload("figure.gd")


## Paints a scene that was made from the GLB at this path. Call it before the scene enters the tree.
static func paint(scene: Node, glb_path: String) -> void:
	var table_path := glb_path.get_basename() + ".look.json"
	if not ResourceLoader.exists(table_path):
		push_error("%s is missing. Write it with tronie export --to godot." % table_path)
		return
	var table: Dictionary = load(table_path).data
	var maps: Array = table.maps.map(_texture)
	for node: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		for index in node.mesh.get_surface_count():
			var own := node.mesh.surface_get_material(index) as BaseMaterial3D
			if own != null and table.surfaces.has(own.resource_name):
				var row: Dictionary = table.surfaces[own.resource_name]
				node.mesh.surface_set_material(index, _painted(own, row, maps, glb_path.get_base_dir()))
	for player: AnimationPlayer in scene.find_children("*", "AnimationPlayer", true, false):
		for clip: String in table.figure.loops.filter(player.has_animation):
			player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
		if player.has_animation("stance"):
			player.autoplay = "stance"
	scene.set_script(Figure)
	scene.set("constants", table.figure)


static func _painted(own: BaseMaterial3D, row: Dictionary, maps: Array, folder: String) -> Material:
	var painted := _material(own, row, maps, folder.path_join(row.shader))
	painted.render_priority = row.priority
	if row.hull != null:
		painted.next_pass = _material(own, row, maps, folder.path_join(row.hull))
	return painted


static func _material(own: BaseMaterial3D, row: Dictionary, maps: Array, shader_path: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.resource_name = own.resource_name
	material.shader = load(shader_path)
	material.set_shader_parameter("numbers", PackedFloat32Array(row.numbers))
	material.set_shader_parameter("solid_from", row.solid_from)
	for index in row.maps.size():
		var slot: Variant = row.maps[index]
		var map: Texture2D
		if slot is String:
			map = own.albedo_texture if slot == "base" else own.emission_texture
		else:
			map = maps[int(slot)]
		material.set_shader_parameter("map%d" % index, map)
	return material


## One of the table's own, for which Godot's materials have no place.
static func _texture(map: Dictionary) -> Texture2D:
	var file := Marshalls.base64_to_raw(map.file)
	var image := Image.new()
	if file[0] == 0xFF:
		image.load_jpg_from_buffer(file)
	else:
		image.load_png_from_buffer(file)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
