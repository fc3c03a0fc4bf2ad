"""Builds the example keep, and saves it as keep.blend, keep.glb and keep.obj beside this script.

    blender --background --factory-startup --python build.py

Blender's z is up and its +y is north. A hex has a radius of 1, and a step is 0.5 high.
"""
import math
from pathlib import Path

import bmesh
import bpy
from mathutils import Matrix, Vector

# . grass   r road   ~ moat   # wall   T tower   G gate   B bridge   c courtyard   1 2 stairs   f field   t tree
PLAN = """
t.t...........t.t
...~~~~~~~~~~~...
t..~T#######T~..t
...~##ccccc##~...
...~#c1ccc1c#~...
...~#c2ccc2c#~...
...~####G####~...
...~~~~~B~~~~~...
...~~~~~B~~~~~..t
.rrrrrrrrrrrrrrr.
.....ff..........
t....fff.......t.
""".split()
HEIGHTS = {"~": 0.5, "B": 0.5, "#": 3.5, "T": 3.5, "1": 2.0, "2": 3.0}
GROUND, WATER_LEVEL, BRIDGE, WALKWAY = 1.5, 1.0, 1.7, 3.5
TERRAINS = {"r": "road", "G": "road", "~": "riverbed", "B": "riverbed", "f": "field"} | dict.fromkeys(".tc", "grass")
COLOURS = {
    "grass": "82b04f", "road": "cfac76", "riverbed": "bdb58a", "field": "d2b35a", "stone": "cfc6b2", "planks": "a8743f",
    "earth": "9a7350", "roof": "c8503c", "leaves": "3f8a3c", "water": "2fb6cf", "figure": "f3ecdc",
}  # fmt: skip
SUNK_BY, FENCE_GAP = 10, 0.15


def material(name):
    """A material named after a terrain gives its tiles that terrain."""
    if name not in bpy.data.materials:
        made = bpy.data.materials.new(name)
        made.use_nodes = True
        made.diffuse_color = [(int(COLOURS[name][i : i + 2], 16) / 255) ** 2.2 for i in (0, 2, 4)] + [1]
        made.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = made.diffuse_color
    return bpy.data.materials[name]


class Piece:
    """One Blender object, made of faces and simple solids."""

    def __init__(self, name):
        self.shape = bmesh.new()
        self.object = bpy.data.objects.new(name, bpy.data.meshes.new(name))
        bpy.context.collection.objects.link(self.object)

    def paint(self, faces, name):
        materials = self.object.data.materials
        if name not in materials:
            materials.append(material(name))
        for face in faces:
            face.material_index = materials.find(name)

    def face(self, points, paint):
        self.paint([self.shape.faces.new([self.shape.verts.new(point) for point in points])], paint)

    def prism(self, top, bottom, top_paint, side_paint):
        under = [Vector((point.x, point.y, bottom)) for point in top]
        self.face(top, top_paint)
        self.face(under[::-1], side_paint)
        for i in range(len(top)):
            self.face([top[i], top[i - 1], under[i - 1], under[i]], side_paint)

    def solid(self, made, paint):
        self.paint({face for vertex in made["verts"] for face in vertex.link_faces}, paint)

    def box(self, foot, size, paint, turn=0):
        pose = Matrix.Translation(foot + Vector((0, 0, size[2] / 2))) @ Matrix.Rotation(turn, 4, "Z")
        self.solid(bmesh.ops.create_cube(self.shape, size=1, matrix=pose @ Matrix.Diagonal((*size, 1))), paint)

    def cone(self, foot, radii, height, paint):
        pose = Matrix.Translation(foot + Vector((0, 0, height / 2)))
        made = bmesh.ops.create_cone(
            self.shape, cap_ends=True, segments=12, radius1=radii[0], radius2=radii[1], depth=height, matrix=pose
        )
        self.solid(made, paint)

    def finish(self, at=(0, 0, 0)):
        self.shape.to_mesh(self.object.data)
        self.object.location = at


def centre(col, row, z):
    return Vector((1.5 * col, -math.sqrt(3) * (row + 0.5 * (col & 1)), z))


def heading(degrees):
    return Vector((math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), 0))


def hexagon(middle, pulled=()):
    """Side i faces 60·i + 30 degrees. A side that is pulled in leaves a gap, which blocks that edge."""
    corners = [middle + heading(60 * i) for i in range(6)]
    # Each corner slides along the next side, which so stays where it is.
    slide = FENCE_GAP / math.sin(math.radians(60))
    for side in pulled:
        corners[side] += heading(60 * side - 120) * slide
        corners[(side + 1) % 6] += heading(60 * side + 180) * slide
    return corners


def beyond(col, row, side):
    point = centre(col, row, 0) + heading(60 * side + 30) * math.sqrt(3)
    col = round(point.x / 1.5)
    row = round(-point.y / math.sqrt(3) - 0.5 * (col & 1))
    return PLAN[row][col] if 0 <= row < len(PLAN) and 0 <= col < len(PLAN[0]) else " "


def barriers(middle, sides, paint):
    for side in sides:
        out, turn = heading(60 * side + 30), math.radians(60 * side + 120)
        foot, along = middle + out * 0.78, heading(60 * side + 120)
        if paint == "stone":
            level.box(foot, (0.98, 0.16, 0.3), paint, turn)
        else:
            level.box(foot + Vector((0, 0, 0.32)), (0.95, 0.05, 0.07), paint, turn)
        for shift in (-0.3, 0.3):
            level.box(foot + along * shift, (0.26, 0.17, 0.5) if paint == "stone" else (0.08, 0.08, 0.48), paint, turn)


def lay_hex(col, row, sign):
    middle, terrain = centre(col, row, HEIGHTS.get(sign, GROUND)), TERRAINS.get(sign, "stone")
    level.prism(hexagon(middle), -0.5, terrain, "stone" if sign in "#T12" else "earth")
    fenced = [side for side in range(6) if sign == "f" and beyond(col, row, side) in "r." and side != 3]
    parapets = [side for side in range(6) if sign == "#" and beyond(col, row, side) in "~B"]
    barriers(middle, fenced, "planks")
    barriers(middle, parapets, "stone")
    if sign == "T":
        level.cone(middle - Vector((0, 0, 3)), (1.2, 1.05), 4.4, "stone")
        level.cone(middle + Vector((0, 0, 1.4)), (1.3, 0), 1.5, "roof")
    elif sign == "t":
        level.cone(middle, (0.14, 0.1), 0.6, "planks")
        level.cone(middle + Vector((0, 0, 0.5)), (0.8, 0), 1.9, "leaves")
    else:
        data.face(hexagon(middle, fenced + parapets), terrain)
    if sign in "GB":
        z, thickness, paint = (WALKWAY, 0.5, "stone") if sign == "G" else (BRIDGE, 0.15, "planks")
        upper, walled = centre(col, row, z), [4] if sign == "G" else []
        level.prism(hexagon(upper), z - thickness, paint, paint)
        barriers(upper, walled, "stone")
        data.face(hexagon(upper, walled), paint)


def soldier(name, foot):
    """One unit tall, as a soldier is. Named start1, start2 and so on, it marks a start and is not drawn."""
    figure = Piece(name)
    figure.cone(Vector(), (0.3, 0.18), 0.7, "figure")
    figure.cone(Vector((0, 0, 0.7)), (0.17, 0.12), 0.3, "figure")
    figure.finish(foot)


bpy.ops.wm.read_factory_settings(use_empty=True)
level, data, water = Piece("Level"), Piece("Data"), Piece("Water")
for row, line in enumerate(PLAN):
    for col, sign in enumerate(line):
        lay_hex(col, row, sign)
west, north, _ = centre(2, 0, 0)
east, south, _ = centre(14, 9, 0)
water.face([(x, y, WATER_LEVEL) for x, y in ((west, south), (east, south), (east, north), (west, north))], "water")
level.finish()
water.finish()
data.finish(at=(0, 0, -SUNK_BY))
soldier("start1", centre(2, 9, GROUND))
soldier("start2", centre(14, 9, GROUND))

here = Path(__file__).resolve().parent
bpy.ops.export_scene.gltf(filepath=str(here / "keep.glb"))
bpy.ops.wm.obj_export(filepath=str(here / "keep.obj"), export_uv=False, export_normals=False)
bpy.data.libraries.write(str(here / "keep.blend"), {bpy.context.scene}, compress=True)
