//! Atomic writes and locks.

use std::{
    fs::{self, File},
    time::{Duration, SystemTime},
};

use highground::file_io::{self, FileInUseError, FileLocks};

use crate::support::test_directory::TestDirectory;

#[cfg(unix)]
#[test]
fn write_follows_a_chain_of_symlinks_even_to_a_missing_target() {
    use std::os::unix::fs::symlink;
    let directory = TestDirectory::new();
    fs::create_dir(directory.path("real")).unwrap();
    symlink("real/target.ron", directory.path("inner.ron")).unwrap();
    symlink("inner.ron", directory.path("outer.ron")).unwrap();
    for text in ["created", "replaced"] {
        file_io::write_file(&directory.path("outer.ron"), text.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(directory.path("real/target.ron")).unwrap(), text);
        assert!(directory.path("outer.ron").is_symlink());
    }

    symlink("cycle.ron", directory.path("cycle.ron")).unwrap();
    assert!(file_io::write_file(&directory.path("cycle.ron"), b"text").is_err());
    assert!(directory.path("cycle.ron").is_symlink());
}

#[test]
fn write_removes_only_the_stale_temporary_files_of_its_target() {
    let directory = TestDirectory::new();
    let hour_ago = SystemTime::now() - Duration::from_hours(1);
    for name in [".a.ron.Ab12Cd", ".b.ron.Ab12Cd", ".a.ron.swp"] {
        File::create(directory.path(name)).unwrap().set_modified(hour_ago).unwrap();
    }
    directory.write(".a.ron.Recent", "");
    file_io::write_file(&directory.path("a.ron"), b"text").unwrap();
    let entries = fs::read_dir(directory.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".a.ron.Recent", ".a.ron.swp", ".b.ron.Ab12Cd", "a.ron"]);
}

#[test]
fn lock_excludes_another_game_until_its_last_clone_is_dropped() {
    let directory = TestDirectory::new();
    let [first, second] = [(); 2].map(|()| FileLocks::new(directory.path("locks")));
    let path = directory.path("saves/auto.battle");
    let locks = [first.lock(&path).unwrap(), first.lock(&path).unwrap()];
    directory.write("saves/auto.battle", "");
    for lock in locks {
        let other_spelling = directory.path("saves/../saves/auto.battle");
        assert_eq!(second.lock(&other_spelling).err(), Some(FileInUseError));
        drop(lock);
    }
    assert!(second.lock(&path).is_ok());
    assert_eq!(fs::read_dir(directory.path("locks")).unwrap().count(), 0);
}
