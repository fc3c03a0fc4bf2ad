//! Checks that a screen's panels fit at every supported window size.

use bevy_egui::egui::{Context, Order, Rect};

use super::headless_game::HeadlessGame;

/// Width and height in pixels.
const WINDOW_SIZES: [(f32, f32); 5] =
    [(1280.0, 720.0), (1366.0, 768.0), (1920.0, 1080.0), (2560.0, 1080.0), (3840.0, 2160.0)];

/// Asserts that each panel is inside the window, and that no two of `Order::Middle` overlap.
pub fn assert_panels_fit(game: &mut HeadlessGame, screen_name: &str) {
    for (width, height) in WINDOW_SIZES {
        game.resize_window(width, height);
        let context = game.get_egui_context();
        let panels = list_panels(&context);
        let case = format!("{screen_name} at {width}x{height}");
        assert!(!panels.is_empty(), "{case}: there is no panel");
        for (index, &(order, rect)) in panels.iter().enumerate() {
            let is_inside = context.content_rect().expand(1.0).contains_rect(rect);
            assert!(is_inside, "{case}: {rect:?} extends outside the window");
            if order == Order::Middle {
                let overlapping_panel = panels[..index].iter().find(|(other_order, other_rect)| {
                    *other_order == order && other_rect.shrink(1.0).intersects(rect)
                });
                assert_eq!(overlapping_panel, None, "{case}: a panel overlaps {rect:?}");
            }
        }
    }
    game.resize_window(1280.0, 720.0);
}

fn list_panels(context: &Context) -> Vec<(Order, Rect)> {
    context.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        layers
            .filter_map(|layer| Some((layer.order, memory.area_rect(layer.id)?)))
            .filter(|&(order, rect)| order != Order::Background && rect.is_positive())
            .collect()
    })
}
