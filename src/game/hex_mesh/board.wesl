// The board's shader. To be fast enough for a software renderer, it computes lighting per vertex,
// compiles only the code of one layer (see `pipeline_key.rs`), and mixes colors as sRGB values,
// which it converts to linear once at the end.

import bevy_pbr::render::{
    mesh_functions::get_world_from_local,
    mesh_view_bindings::{globals, lights, view},
    shadows::fetch_directional_shadow,
};

// The values of `render_data::SurfaceKind`.
const SURFACE_TOP = 1u;
const SURFACE_SIDE = 2u;
const SURFACE_WATER = 3u;
const SURFACE_UNLIT = 5u;
const SURFACE_HATCHED = 6u;
const SURFACE_UNIT_MODEL = 7u;

// One height step, in world units.
const STEP_HEIGHT = 0.5;
const GLOW_COLOR = vec3(0.68, 0.48, 0.16);

// Must match uniform 0 of `BoardMaterial` in `material.rs`, which documents the fields.
struct BoardUniform {
    sun_direction: vec3<f32>,
    grid_strength: f32,
    depth_offset: f32,
    sun_color: vec3<f32>,
    ambient_color: vec3<f32>,
    fog_origin: vec2<i32>,
    fog_mode: f32,
    time_scale: f32,
    map_size: vec2<i32>,
    tint_blend: f32,
}

// Must match `FadeUniform` in `occlusion_fade.rs`.
struct FadeUniform {
    hidden_tiles: array<vec4<u32>, 48>,
    cutouts: array<vec4<f32>, 8>,
    hidden_vector_count: u32,
    cutout_count: u32,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> board: BoardUniform;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var color_texture: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(2) var color_sampler: sampler;
@group(constants::MATERIAL_BIND_GROUP) @binding(3) var fog_texture: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(4) var<uniform> fade: FadeUniform;
@group(constants::MATERIAL_BIND_GROUP) @binding(5) var tint_texture: texture_2d<f32>;

// Must match `VERTEX_ATTRIBUTES` in `gpu_data/prepared_mesh.rs`.
struct Vertex {
    @builtin(instance_index) instance_index: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) color: vec4<f32>,
    @location(3) line_color: vec4<f32>,
    @location(4) top_edge_color: vec4<f32>,
    @location(5) surface_data: vec4<f32>,
    @location(6) owner_tile: u32,
}

struct Fragment {
    @builtin(position) clip_position: vec4<f32>,
    // In world space.
    @location(0) position: vec3<f32>,
    @location(1) color: vec4<f32>,
    // `uv` in xy, and `surface_coord` in z.
    @location(2) surface_data: vec3<f32>,
    @location(3) @interpolate(flat) normal: vec3<f32>,
    @location(4) @interpolate(flat) line_color: vec3<f32>,
    // Alpha is `floors_above` / 255.
    @location(5) @interpolate(flat) top_edge_color: vec4<f32>,
    @location(6) @interpolate(flat) surface: u32,
    @location(7) @interpolate(flat) ambient_light: vec3<f32>,
    // Includes the baked shadow, but not the shadow map.
    @location(8) direct_light: vec3<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    var position = vec4(in.position, 1.0);
    var normal = in.normal;
    @if(HAS_TRANSFORM) {
        let world_from_local = get_world_from_local(in.instance_index);
        position = world_from_local * position;
        normal = normalize((world_from_local * vec4(normal, 0.0)).xyz);
    }
    let surface = u32(in.surface_data.w);
    let baked_shadow = select(0.0, in.line_color.a, surface == SURFACE_TOP || surface == SURFACE_WATER);
    let diffuse = clamp(dot(normal, board.sun_direction) * 1.25, 0.0, 1.0) * (1.0 - 0.9 * baked_shadow);
    let is_unlit = surface == SURFACE_UNLIT || surface == SURFACE_HATCHED;
    // Unit models have a minimum brightness, so that team colors are recognizable at night.
    let min_light_scale = f32(surface == SURFACE_UNIT_MODEL);
    let ambient_color = max(board.ambient_color, min_light_scale * vec3(0.62, 0.66, 0.76));
    let sun_color = max(board.sun_color, min_light_scale * vec3(0.3));
    let to_camera = normalize(view.world_position - position.xyz);
    let clip_position = view.clip_from_world * vec4(position.xyz + to_camera * board.depth_offset, 1.0);
    return Fragment(
        // The vertices of a hidden tile are moved out of the clip volume.
        select(clip_position, vec4(2.0, 2.0, 2.0, 1.0), is_tile_hidden(in.owner_tile)),
        position.xyz,
        in.color,
        in.surface_data.xyz,
        normal,
        in.line_color.rgb,
        in.top_edge_color,
        surface,
        select(ambient_color * (0.94 + 0.06 * normal.y), vec3(1.0), is_unlit),
        select(sun_color * diffuse, vec3(0.0), is_unlit),
    );
}

// An `owner_tile` of 0 stands for no tile, and is also the padding of `hidden_tiles`.
fn is_tile_hidden(owner_tile: u32) -> bool {
    var is_listed = false;
    for (var index = 0u; index < fade.hidden_vector_count; index++) {
        is_listed |= any(fade.hidden_tiles[index] == vec4(owner_tile));
    }
    return is_listed && owner_tile != 0u;
}

// A cutout is a cylinder from an occluded unit toward the camera, above the unit's base. It is
// dithered: it contains three pixels of each 2x2 block.
fn is_in_cutout(in: Fragment) -> bool {
    var is_inside = false;
    for (var index = 0u; index < fade.cutout_count; index++) {
        let unit_position = fade.cutouts[index].xyz;
        let offset = in.position - unit_position - vec3(0.0, 0.4, 0.0);
        let axis_offset = dot(offset, normalize(view.world_position - unit_position));
        is_inside |= axis_offset > 0.4
            && in.position.y > unit_position.y
            && dot(offset, offset) - axis_offset * axis_offset < 1.3;
    }
    return is_inside && any((vec2<u32>(in.clip_position.xy) & vec2(1u)) != vec2(0u));
}

@fragment
fn fragment(interpolated: Fragment) -> @location(0) vec4<f32> {
    var in = interpolated;
    @if(TINT_TEXTURE) {
        let tint = compute_tint(in);
        in.color = vec4(tint * select(1.0, 0.82, in.surface == SURFACE_SIDE), in.color.a);
        in.top_edge_color = vec4(tint, in.top_edge_color.a);
        in.line_color = tint * 0.55;
    }
    var color = in.color;
    // The change of `surface_coord` per pixel, for anti-aliased lines.
    let pixel_width = max(fwidth(in.surface_data.z), 1e-4);
    @if(CUTOUTS) {
        if is_in_cutout(in) {
            discard;
        }
    }
    @if(IMPORTED_MODEL) {
        let grid_opacity = mix(0.08, 0.5, board.grid_strength) * step(0.6, in.normal.y);
        @if(MODEL_TEXTURE)
        color *= textureSampleLevel(color_texture, color_sampler, in.surface_data.xy, 0.0);
        color = vec4(color.rgb * (1.0 - grid_opacity * compute_grid_coverage(in.position.xz)), color.a);
    }
    @if(TOPS)
    color = vec4(select(color.rgb, shade_top(in, pixel_width), in.surface == SURFACE_TOP), color.a);
    @if(SIDES)
    color = vec4(select(color.rgb, shade_side(in, pixel_width), in.surface == SURFACE_SIDE), color.a);
    @if(WATER)
    color = select(color, shade_water(in, pixel_width), in.surface == SURFACE_WATER);
    @if(HIGHLIGHTS)
    color = select(color, shade_hatching(in), in.surface == SURFACE_HATCHED);
    @if(RECEIVES_SHADOWS)
    let light = in.ambient_light + in.direct_light * sample_sun_visibility(in);
    @else
    let light = in.ambient_light + in.direct_light;
    @if(FOG_TEXTURE)
    let srgb = apply_fog_and_glow(in, color.rgb, light);
    @else
    let srgb = color.rgb * light;
    // A cubic approximation of the conversion from sRGB to linear.
    return vec4(srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523), color.a);
}

// Diagonal stripes. Each has a dark outline, for contrast with terrain of the same brightness.
fn shade_hatching(in: Fragment) -> vec4<f32> {
    let phase = abs(fract((in.position.x + in.position.z) * 1.1) - 0.5);
    let coverage = smoothstep(0.34, 0.37, phase);
    let stripe_color = mix(in.color.rgb * 0.2, in.color.rgb * 1.1 + 0.06, smoothstep(0.4, 0.43, phase));
    return vec4(mix(in.color.rgb, stripe_color, coverage), in.color.a * mix(0.22, 1.0, coverage));
}

// Lights `base_color` according to the texel of the fragment's hex. Its channels are the floor
// split height, the visibility bits, the glow and the modified flag; see `fog_texture.rs`.
fn apply_fog_and_glow(in: Fragment, base_color: vec3<f32>, light: vec3<f32>) -> vec3<f32> {
    // The offset against the normal assigns a side face to its own hex.
    let coord = find_hex(in.position.xz - in.normal.xz * 0.03) - board.fog_origin;
    let size = vec2<i32>(textureDimensions(fog_texture));
    let is_inside = all(coord >= vec2(0)) && all(coord < size);
    let texel = textureLoad(fog_texture, clamp(coord, vec2(0), size - 1), 0) * f32(is_inside);
    @if(IMPORTED_MODEL) {
        if texel.w > 0.0 {
            discard;
        }
    }
    let lit_color = base_color * min(light + GLOW_COLOR * texel.z * (0.75 + 0.25 * in.normal.y), max(light, vec3(1.08)));
    let is_visible = (u32(texel.y) & select(1u, 2u, in.position.y < texel.x)) != 0u;
    // Dimmed terrain is desaturated, and ignores the light colors so that heights are readable at night.
    let shaded_color = base_color * (0.58 + 0.28 * max(dot(in.normal, board.sun_direction), 0.0));
    let dimmed_color = mix(vec3(dot(shaded_color, vec3(0.3, 0.5, 0.2))), shaded_color, 0.22) * vec3(0.66, 0.7, 0.9);
    // Unexplored terrain keeps just enough of its color to distinguish land from sea.
    let unexplored_color = vec3(0.2, 0.235, 0.33) * (0.82 + 0.14 * in.normal.y + 0.5 * min(base_color.r, 0.5));
    // `fog_mode` is 0 for no fog, 1 for dimmed and 2 for unexplored.
    return select(lit_color, select(dimmed_color, unexplored_color, board.fog_mode > 1.0), board.fog_mode > 0.0 && !is_visible);
}

// Returns the map view's color, from the three nearest hexes, with a contour line where their bands
// differ. See `tint_texture.rs`. `render_data/map_image.rs` must draw the same lines.
fn compute_tint(in: Fragment) -> vec3<f32> {
    let ground_position = in.position.xz - in.normal.xz * 0.03;
    let axial = vec2(ground_position.x / 1.5, ground_position.y / 1.7320508 - ground_position.x / 3.0);
    // Each cell of the axial grid consists of two triangles, whose corners are hex centers.
    let cell_offset = fract(axial);
    let triangle_index = step(1.0, cell_offset.x + cell_offset.y);
    let triangle_offset = mix(cell_offset, 1.0 - cell_offset.yx, triangle_index);
    let weights = vec3(1.0 - triangle_offset.x - triangle_offset.y, triangle_offset);
    let cell = vec2<i32>(floor(axial));
    let layer_row = i32(round(in.top_edge_color.a * 255.0)) * board.map_size.y;
    let tint_a = load_tint(cell + i32(triangle_index), layer_row);
    let tint_b = load_tint(cell + vec2(1, 0), layer_row);
    let tint_c = load_tint(cell + vec2(0, 1), layer_row);
    let blended_tint = tint_a * weights.x + tint_b * weights.y + tint_c * weights.z;
    let nearest_tint = select(select(tint_c, tint_b, weights.y > weights.z), tint_a, weights.x > max(weights.y, weights.z));
    let contour_band = blended_tint.a * 255.0;
    let pixels_to_contour = abs(fract(contour_band) - 0.5) / max(fwidth(contour_band), 1e-4);
    let contour_coverage = clamp(1.3 - pixels_to_contour, 0.0, 1.0) * clamp(0.4 / fwidth(axial.x), 0.3, 1.0) * step(0.5, in.normal.y);
    return mix(nearest_tint.rgb, blended_tint.rgb, board.tint_blend) * (1.0 - 0.4 * contour_coverage);
}

// `layer_row` is the first row of the floor's layer in `tint_texture`.
fn load_tint(axial: vec2<i32>, layer_row: i32) -> vec4<f32> {
    let hex = clamp(vec2(axial.x, axial.y + (axial.x >> 1u)), vec2(0), board.map_size - 1);
    return textureLoad(tint_texture, hex + vec2(0, layer_row), 0);
}

// Returns the column and row of the hex at `ground_position`. The centers of the even and the odd
// columns form two rectangular lattices that are offset by half a period.
fn find_hex(ground_position: vec2<f32>) -> vec2<i32> {
    let period = vec2(3.0, 1.7320508);
    let even_cell = round(ground_position / period);
    let odd_cell = floor(ground_position / period);
    let even_offset = ground_position - even_cell * period;
    let odd_offset = ground_position - (odd_cell + 0.5) * period;
    let is_even = dot(even_offset, even_offset) < dot(odd_offset, odd_offset);
    return vec2<i32>(select(odd_cell * vec2(2.0, 1.0) + vec2(1.0, 0.0), even_cell * vec2(2.0, 1.0), is_even));
}

// The atlas texture, with a grid line along the hex's edges.
fn shade_top(in: Fragment, pixel_width: f32) -> vec3<f32> {
    @if(!ATLAS_TEXTURE)
    let atlas_color = vec3(0.955);
    @elif(SHADOW_FILTER_METHOD_GAUSSIAN)
    let atlas_color = textureSampleLevel(color_texture, color_sampler, in.surface_data.xy, 0.0).rgb;
    // The low preset does not filter, which would take 10% of a software renderer's frame time.
    @else
    let atlas_color = textureLoad(color_texture, vec2<i32>(in.surface_data.xy * vec2<f32>(textureDimensions(color_texture))), 0).rgb;
    let line_width = mix(0.025, 0.04, board.grid_strength);
    let line_coverage = clamp((in.surface_data.z - 1.0 + line_width) / pixel_width + 0.5, 0.0, 1.0);
    return in.color.rgb * atlas_color * (1.0 - line_coverage * mix(0.11, 0.55, board.grid_strength));
}

// Alternating strata with a line at each height step, below a band of `top_edge_color`.
fn shade_side(in: Fragment, pixel_width: f32) -> vec3<f32> {
    let height_steps = in.position.y / STEP_HEIGHT;
    let stratum_brightness = 1.0 - 0.09 * step(0.5, fract(height_steps * 0.5));
    let line_distance = abs(fract(height_steps + 0.5) - 0.5) * STEP_HEIGHT;
    let line_coverage = clamp((0.018 - line_distance) / pixel_width + 0.5, 0.0, 1.0);
    let side_color = mix(in.color.rgb * stratum_brightness, in.line_color, line_coverage);
    return mix(in.top_edge_color.rgb * 0.92, side_color, clamp((in.surface_data.z - 0.1) / pixel_width + 0.5, 0.0, 1.0));
}

// Two crossing waves, with foam along the shore and glints on the crests.
fn shade_water(in: Fragment, pixel_width: f32) -> vec4<f32> {
    let ground_position = in.position.xz;
    let time = globals.time * board.time_scale;
    let wave_x = compute_wave(ground_position.x * 0.45 + ground_position.y * 0.2 + time * 0.11);
    let wave_z = compute_wave(ground_position.y * 0.8 - ground_position.x * 0.15 - time * 0.07);
    let wave_height = wave_x + wave_z;
    let shore_foam = clamp((in.surface_data.z - 0.9 + wave_height * 0.03) / pixel_width + 0.5, 0.0, 1.0);
    let glint = step(0.992, wave_z) * step(0.8, compute_wave(ground_position.x * 0.31 - ground_position.y * 0.53 + time * 0.05));
    let foam = max(shore_foam, glint * 0.4);
    let water_color = vec4(in.color.rgb * (0.96 + 0.05 * wave_height), in.color.a);
    return mix(water_color, vec4(0.9, 0.98, 1.0, 0.8), foam);
}

// Returns 1 on the edge of a hex, and 0 in its interior.
fn compute_grid_coverage(ground_position: vec2<f32>) -> f32 {
    let hex = find_hex(ground_position);
    let offset = abs(ground_position - vec2(1.5 * f32(hex.x), 1.7320508 * (f32(hex.y) + 0.5 * f32(hex.x & 1))));
    return smoothstep(0.82, 0.845, max(offset.y, dot(offset, vec2(0.8660254, 0.5))));
}

// A smoothed triangle wave between 0 and 1, with a period of 1.
fn compute_wave(phase: f32) -> f32 {
    return smoothstep(0.0, 0.5, abs(fract(phase) - 0.5));
}

// Returns 0 in shadow and 1 in sunlight. Only the high preset selects Gaussian filtering; the low
// preset has no shadow map.
fn sample_sun_visibility(in: Fragment) -> f32 {
    @if(SHADOW_FILTER_METHOD_GAUSSIAN) {
        if lights.n_directional_lights > 0u && in.direct_light.r > 0.0 {
            let position = vec4(in.position, 1.0);
            return fetch_directional_shadow(0u, position, in.normal, (view.view_from_world * position).z, in.clip_position.xy);
        }
    }
    return 1.0;
}
