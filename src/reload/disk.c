#if !defined(_WIN32) && !defined(__APPLE__) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L /* NOLINT: the system's own name */
#endif

#include "reload/disk.h"

#include <math.h>

#include "base/hash.h"
#include "base/limits.h"

enum { CHUNK = 16384 };

/* A file's clock ticks slowly, so a second change within one tick leaves its times as they were. Times in
 * whole seconds may tick as slowly as FAT's. */
static bool is_settled(double age, bool has_fractions) {
    return fabs(age) > (has_fractions ? 0.05 : 2.5);
}

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { LONGEST_PATH = 4096, TICKS_PER_SECOND = 10000000 };

typedef HANDLE handle;

/* It shares everything, so as not to get in the way of an editor that is saving. */
static bool open_for(const char *path, DWORD access, handle *file) {
    wchar_t wide[LONGEST_PATH];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH) &&
        !MultiByteToWideChar(CP_ACP, 0, path, -1, wide, LONGEST_PATH)) { /* as loading does */
        return false;
    }
    *file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                        OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    return *file != INVALID_HANDLE_VALUE;
}

static bool open_file(const char *path, handle *file) {
    return open_for(path, GENERIC_READ, file);
}

static long read_some(handle file, uint8_t *to, size_t size) {
    DWORD count = 0;
    return ReadFile(file, to, (DWORD)size, &count, NULL) ? (long)count : -1;
}

static void close_file(handle file) {
    CloseHandle(file);
}

static uint64_t size_of(handle file) {
    LARGE_INTEGER size;
    return GetFileSizeEx(file, &size) ? (uint64_t)size.QuadPart : 0;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

sn_stamp sn_disk_stamp(const char *path) {
    BY_HANDLE_FILE_INFORMATION info;
    FILETIME now;
    handle file;
    GetSystemTimeAsFileTime(&now);
    if (!open_for(path, 0, &file)) {
        return (sn_stamp){0, true};
    }
    const bool is_known = GetFileInformationByHandle(file, &info);
    close_file(file);
    if (!is_known) {
        return (sn_stamp){0, false};
    }
    const uint64_t written = joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime);
    const uint64_t facts[] = {written, joined(info.nFileSizeHigh, info.nFileSizeLow),
                              joined(info.nFileIndexHigh, info.nFileIndexLow)};
    const double age = ((double)joined(now.dwHighDateTime, now.dwLowDateTime) - (double)written);
    /* A file that is still open may be written without its time moving, so this waits the longer time. */
    return (sn_stamp){sn_hash_numbers(0, facts, SN_COUNT(facts), sizeof *facts),
                      is_settled(age / TICKS_PER_SECOND, false)};
}

#elif defined(__unix__) || defined(__APPLE__)

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

typedef int handle;

/* Reading a pipe or a device would take its bytes from the load, or never end. */
static bool open_file(const char *path, handle *file) {
    struct stat info;
    *file =
        stat(path, &info) == 0 && S_ISREG(info.st_mode) ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    return *file >= 0;
}

static long read_some(handle file, uint8_t *to, size_t size) {
    return (long)read(file, to, size);
}

static void close_file(handle file) {
    (void)close(file);
}

static uint64_t size_of(handle file) {
    struct stat info;
    return fstat(file, &info) == 0 ? (uint64_t)info.st_size : 0;
}

/* The time of the last change of status shows a file whose other time was put back. */
sn_stamp sn_disk_stamp(const char *path) {
    struct timespec now = {0};
    struct stat info;
    (void)clock_gettime(CLOCK_REALTIME, &now);
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode)) {
        return (sn_stamp){0, true};
    }
    const uint64_t facts[] = {(uint64_t)info.st_mtim.tv_sec, (uint64_t)info.st_mtim.tv_nsec,
                              (uint64_t)info.st_ctim.tv_sec, (uint64_t)info.st_ctim.tv_nsec,
                              (uint64_t)info.st_size,        (uint64_t)info.st_ino};
    const double age =
        difftime(now.tv_sec, info.st_ctim.tv_sec) + (double)(now.tv_nsec - info.st_ctim.tv_nsec) * 1e-9;
    return (sn_stamp){sn_hash_numbers(0, facts, SN_COUNT(facts), sizeof *facts),
                      is_settled(age, info.st_ctim.tv_nsec != 0 && info.st_mtim.tv_nsec != 0)};
}

#else

#include <stdio.h>

typedef FILE *handle;

static bool open_file(const char *path, handle *file) {
    *file = fopen(path, "rb");
    return *file != NULL;
}

static long read_some(handle file, uint8_t *to, size_t size) {
    const size_t count = fread(to, 1, size, file);
    return ferror(file) ? -1 : (long)count;
}

static void close_file(handle file) {
    (void)fclose(file);
}

static uint64_t size_of(handle file) {
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    return fseek(file, 0, SEEK_SET) == 0 && size > 0 ? (uint64_t)size : 0;
}

/* Plain C knows no times of files, so each looks just written, and its content is compared. */
sn_stamp sn_disk_stamp(const char *path) {
    (void)path;
    return (sn_stamp){0, is_settled(0, false)};
}

#endif

static uint64_t with_chunk(uint64_t hash, const uint8_t *chunk, size_t size) {
    return size > 0 ? sn_hash_word(sn_hash_numbers(hash, chunk, size, 1), size) : hash;
}

/* For all files that are too large to load, whatever they hold. */
enum { OVERSIZED = 2 };

uint64_t sn_digest(sn_bytes bytes) {
    if (bytes.size > SN_MAX_MODEL_BYTES) {
        return OVERSIZED;
    }
    uint64_t hash = 0;
    for (size_t at = 0; at < bytes.size; at += CHUNK) {
        hash = with_chunk(hash, bytes.data + at, bytes.size - at < CHUNK ? bytes.size - at : CHUNK);
    }
    return hash ? hash : 1;
}

uint64_t sn_disk_digest(const char *path) {
    handle file;
    if (!open_file(path, &file)) {
        return 0;
    }
    if (size_of(file) > SN_MAX_MODEL_BYTES) {
        close_file(file);
        return OVERSIZED;
    }
    uint8_t chunk[CHUNK];
    uint64_t hash = 0;
    size_t filled = 0;
    long count = 0;
    while ((count = read_some(file, chunk + filled, CHUNK - filled)) > 0) {
        filled += (size_t)count;
        if (filled == CHUNK) {
            hash = with_chunk(hash, chunk, CHUNK);
            filled = 0;
        }
    }
    close_file(file);
    hash = with_chunk(hash, chunk, filled);
    return count < 0 ? 0 : hash + (hash == 0);
}
