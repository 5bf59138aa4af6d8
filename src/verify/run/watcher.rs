//! Tells in one system call whether a run has changed any file of a large workspace.

use std::path::PathBuf;

cfg_select! {
    target_os = "linux" => {
        use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};

        pub struct Watcher(Inotify);

        impl Watcher {
            pub fn new() -> Option<Watcher> {
                Inotify::init(InitFlags::IN_CLOEXEC | InitFlags::IN_NONBLOCK).ok().map(Watcher)
            }

            /// Adds `directories`, and discards the changes so far. `None` if the system refuses.
            pub fn watch(self, directories: impl Iterator<Item = PathBuf>) -> Option<Watcher> {
                let read_events = AddWatchFlags::IN_OPEN
                    | AddWatchFlags::IN_ACCESS
                    | AddWatchFlags::IN_CLOSE_NOWRITE;
                for directory in directories {
                    self.0.add_watch(&directory, AddWatchFlags::IN_ALL_EVENTS - read_events).ok()?;
                }
                self.take_changes();
                Some(self)
            }

            /// Whether a watched directory, or a file in one, has changed since the last call.
            pub fn take_changes(&self) -> bool {
                std::iter::from_fn(|| self.0.read_events().ok()).count() > 0
            }
        }
    }
    _ => {
        /// Other systems have no watcher, so a workspace reads its entries' metadata before each
        /// run.
        pub enum Watcher {}

        impl Watcher {
            pub fn new() -> Option<Watcher> {
                None
            }

            pub fn watch(self, _directories: impl Iterator<Item = PathBuf>) -> Option<Watcher> {
                match self {}
            }

            pub fn take_changes(&self) -> bool {
                match *self {}
            }
        }
    }
}
