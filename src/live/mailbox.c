#include "live/mailbox.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Only there can a wait be timed by a clock that never jumps. */
#ifdef __linux__
#define WAITING_CLOCK CLOCK_MONOTONIC
#else
#define WAITING_CLOCK CLOCK_REALTIME
#endif

struct sn_mailbox {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    sn_letter *first, **end;
    sn_mailbox_state state;
};

sn_mailbox *sn_mailbox_create(void) {
    sn_mailbox *box = calloc(1, sizeof *box);
    pthread_condattr_t attributes;
    if (!box || pthread_condattr_init(&attributes) != 0) {
        free(box);
        return NULL;
    }
#ifdef __linux__
    pthread_condattr_setclock(&attributes, WAITING_CLOCK);
#endif
    pthread_mutex_init(&box->lock, NULL);
    pthread_cond_init(&box->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    box->end = &box->first;
    return box;
}

void sn_mailbox_destroy(sn_mailbox *box) {
    if (!box) {
        return;
    }
    while (box->first) {
        sn_letter *letter = box->first;
        box->first = letter->next;
        free(letter);
    }
    pthread_cond_destroy(&box->changed);
    pthread_mutex_destroy(&box->lock);
    free(box);
}

sn_letter *sn_letter_create(sn_letter_kind kind, sn_mailbox *sender, const char *text, size_t size) {
    sn_letter *letter = malloc(sizeof *letter + size + 1);
    if (letter) {
        *letter = (sn_letter){.kind = kind, .sender = sender, .size = size};
        memcpy(letter->text, text, size);
        letter->text[size] = '\0';
    }
    return letter;
}

void sn_mailbox_put(sn_mailbox *box, sn_letter *letter) {
    pthread_mutex_lock(&box->lock);
    if (!letter || box->state.is_closed) {
        box->state.is_closed = true;
        free(letter);
    } else {
        *box->end = letter;
        box->end = &letter->next;
        box->state.size += sizeof *letter + letter->size;
    }
    pthread_cond_broadcast(&box->changed);
    pthread_mutex_unlock(&box->lock);
}

void sn_mailbox_close(sn_mailbox *box) {
    sn_mailbox_put(box, NULL);
}

static struct timespec time_after(double seconds) {
    struct timespec end = {0};
    (void)clock_gettime(WAITING_CLOCK, &end);
    const double total = (double)end.tv_nsec * 1e-9 + seconds;
    end.tv_sec += (time_t)total;
    end.tv_nsec = (long)((total - (double)(time_t)total) * 1e9);
    return end;
}

sn_letter *sn_mailbox_take(sn_mailbox *box, double seconds) {
    const struct timespec end = time_after(seconds > 0 ? seconds : 0);
    pthread_mutex_lock(&box->lock);
    for (bool waits = seconds > 0; waits && !box->first && !box->state.is_closed;) {
        waits = pthread_cond_timedwait(&box->changed, &box->lock, &end) == 0;
    }
    sn_letter *letter = box->first;
    if (letter) {
        box->first = letter->next;
        box->end = box->first ? box->end : &box->first;
        box->state.size -= sizeof *letter + letter->size;
        pthread_cond_broadcast(&box->changed);
    }
    pthread_mutex_unlock(&box->lock);
    return letter;
}

void sn_mailbox_await_room(sn_mailbox *box, size_t size) {
    pthread_mutex_lock(&box->lock);
    while (box->state.size > size && !box->state.is_closed) {
        pthread_cond_wait(&box->changed, &box->lock);
    }
    pthread_mutex_unlock(&box->lock);
}

sn_mailbox_state sn_mailbox_look(sn_mailbox *box) {
    pthread_mutex_lock(&box->lock);
    const sn_mailbox_state state = box->state;
    pthread_mutex_unlock(&box->lock);
    return state;
}
