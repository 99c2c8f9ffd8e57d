//! Chooses between Linux's two kinds of display, Wayland and X11.
//!
//! winit, the library that opens the window, prefers Wayland, but takes dropped files only through X11. So on
//! a Wayland desktop that also runs an X server (XWayland), the window opens on that server.

/// Whether files that are dropped on the window are lost, because there is only Wayland.
pub fn loses_drops() -> bool {
    is_wayland() && !has_local_x11()
}

/// Whether the window should open on XWayland. It takes the earlier result of [`loses_drops`], so that the
/// X server is probed only once.
#[cfg(target_os = "linux")]
pub fn uses_xwayland(loses_drops: bool) -> bool {
    is_wayland() && !loses_drops
}

fn is_wayland() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(target_os = "linux") && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"))
}

/// Whether an X server, such as XWayland, answers on this machine. This has to be known beforehand, because
/// winit can't try a second kind of display after the first has failed.
#[cfg(unix)]
fn has_local_x11() -> bool {
    // A local display reads ":0" or ":0.0".
    let display = std::env::var("DISPLAY").unwrap_or_default();
    let Some(display) = display.strip_prefix(':') else { return false };
    let (number, _screen) = display.split_once('.').unwrap_or((display, ""));
    let Ok(number) = number.parse::<u16>() else { return false };
    std::os::unix::net::UnixStream::connect(format!("/tmp/.X11-unix/X{number}")).is_ok()
}

#[cfg(not(unix))]
fn has_local_x11() -> bool {
    false
}
