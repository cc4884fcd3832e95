@tool
extends EditorScenePostImport
## Choose this as the import script of a figure's GLB, in the Import dock.

const Look = preload("look.gd")


func _post_import(scene: Node) -> Object:
	Look.paint(scene, get_source_file())
	return scene
