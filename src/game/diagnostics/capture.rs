//! `--screenshot` and `--benchmark`: waits for a complete frame, saves or measures it, and exits.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp,
        render_resource::PipelineCache,
        renderer::RenderAdapterInfo,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};

use crate::{
    console::{FrameRateReport, ReportPrinter},
    file_io::{self, FileError},
    game::{
        camera::CameraRig,
        hex_mesh::ChunksPending,
        runtime::{ActiveLaunchOptions, report_fatal_error, schedule_redraws},
        screens::GameSystems,
        settings::ActiveGraphicsPreset,
    },
    launch::DiagnosticRequest,
};

pub(super) fn plugin(app: &mut App) {
    let compiling = PipelinesCompiling::default();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.insert_resource(compiling.clone()).add_systems(Render, update_pipelines_compiling);
    }
    app.insert_resource(compiling).init_resource::<CompleteFrameCount>().add_systems(
        Update,
        (
            count_complete_frames,
            schedule_redraws.run_if(not(is_frame_complete).or_else(is_capture_requested)),
            (take_screenshot, measure_frame_rate).run_if(is_frame_complete),
        )
            .chain()
            .in_set(GameSystems::Presentation),
    );
}

/// Meshes, shaders and the UI layout each lag one or two frames behind their request.
const REQUIRED_COMPLETE_FRAMES: u32 = 8;
const BENCHMARK_ORBIT_RADIANS_PER_SECOND: f32 = 0.5;

/// Whether the render world is waiting for shaders.
#[derive(Resource, Clone, Default)]
struct PipelinesCompiling(Arc<AtomicBool>);

/// Consecutive frames with no pending chunk or shader. It stops at [`REQUIRED_COMPLETE_FRAMES`].
#[derive(Resource, Default)]
struct CompleteFrameCount(u32);

#[derive(Default)]
struct FrameRateSample {
    frame_count: u32,
    elapsed: Duration,
}

fn update_pipelines_compiling(pipelines: Res<PipelineCache>, compiling: Res<PipelinesCompiling>) {
    compiling.0.store(pipelines.waiting_pipelines().next().is_some(), Ordering::Relaxed);
}

fn count_complete_frames(
    compiling: Res<PipelinesCompiling>,
    chunks_pending: Res<ChunksPending>,
    mut count: ResMut<CompleteFrameCount>,
) {
    if count.0 < REQUIRED_COMPLETE_FRAMES {
        let is_incomplete = **chunks_pending || compiling.0.load(Ordering::Relaxed);
        count.0 = if is_incomplete { 0 } else { count.0 + 1 };
        if count.0 == REQUIRED_COMPLETE_FRAMES {
            debug!("The first complete frame is drawn");
        }
    }
}

fn is_frame_complete(count: Res<CompleteFrameCount>) -> bool {
    count.0 == REQUIRED_COMPLETE_FRAMES
}

fn is_capture_requested(options: Res<ActiveLaunchOptions>) -> bool {
    options.capture.is_some()
}

fn take_screenshot(
    options: Res<ActiveLaunchOptions>,
    mut is_taken: Local<bool>,
    mut commands: Commands,
) {
    let Some(DiagnosticRequest::Screenshot(path)) = &options.capture else { return };
    if std::mem::replace(&mut *is_taken, true) {
        return;
    }
    let path = path.clone();
    commands.spawn(Screenshot::primary_window()).observe(
        move |screenshot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
            let result = save_screenshot(&screenshot.image, &path);
            exit.write(result.map_or_else(report_fatal_error, |()| AppExit::Success));
        },
    );
}

fn save_screenshot(image: &Image, path: &Path) -> Result<(), FileError> {
    let image =
        image.clone().try_into_dynamic().map_err(|error| FileError::new(path.display(), error))?;
    file_io::write_png(path, &image.into_rgb8())
}

fn measure_frame_rate(
    options: Res<ActiveLaunchOptions>,
    time: Res<Time<Real>>,
    preset: Res<ActiveGraphicsPreset>,
    adapter: If<Res<RenderAdapterInfo>>,
    mut rig: ResMut<CameraRig>,
    mut sample: Local<FrameRateSample>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(DiagnosticRequest::FrameRate { duration_seconds, json }) = options.capture else {
        return;
    };
    if sample.elapsed.as_secs_f32() >= duration_seconds {
        return;
    }
    rig.target.yaw += BENCHMARK_ORBIT_RADIANS_PER_SECOND * time.delta_secs();
    sample.frame_count += 1;
    sample.elapsed += time.delta();
    if sample.elapsed.as_secs_f32() >= duration_seconds {
        let fps = f64::from(sample.frame_count) / sample.elapsed.as_secs_f64();
        let report = FrameRateReport {
            fps: (fps * 10.0).round() / 10.0,
            preset: **preset,
            adapter: adapter.name.clone(),
        };
        let result = ReportPrinter { json }.print_report(&report);
        exit.write(result.map_or_else(report_fatal_error, |()| AppExit::Success));
    }
}
