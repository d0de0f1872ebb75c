#pragma once

#include "eventlog/format/hecto-writer.h"
#include "model/hecto-trace.h"

/* A log made up in memory. */
typedef struct
{
  GOutputStream *stream;
  HectoWriter *writer;
} HectoTestLog;

HectoTestLog *hecto_test_log_new (gsize block_size);
void hecto_test_log_free (HectoTestLog *self);

/* The fields follow in the order of the event table: {1} for a number, HECTO_TEST_TEXT ("a") for
 * text. Those left out are 0 or empty. */
#define hecto_test_log_add(self, cap, time, NAME, ...)                                             \
  hecto_writer_add ((self)->writer, cap, time, HECTO_EVENT_##NAME,                                 \
                    (const HectoValue[HECTO_MAX_FIELDS]){ __VA_ARGS__ })

#define HECTO_TEST_TEXT(text)                                                                      \
  {                                                                                                \
    .bytes = {(text), strlen (text) }                                                              \
  }

void hecto_test_log_add_message (HectoTestLog *self, HectoCap cap, HectoTime time,
                                 const char *format, ...) G_GNUC_PRINTF (4, 5);

/* Ends the log, and gives its bytes or its trace. */
GBytes *hecto_test_log_finish (HectoTestLog *self);
HectoTrace *hecto_test_log_load (HectoTestLog *self);

/* A temporary file, which the caller deletes. */
GFile *hecto_test_save (GBytes *bytes);

HectoTrace *hecto_test_load_file (GFile *file, GError **error);
HectoTrace *hecto_test_load_bytes (GBytes *bytes, GError **error);

GBytes *hecto_test_read_fixture (const char *name);
HectoTrace *hecto_test_load_fixture (const char *name);

/* Every event as `show` prints it. */
char *hecto_test_show (HectoTrace *trace);

/* From 0 to just below @limit, from the test's seed. */
guint64 hecto_test_random (guint64 limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTestLog, hecto_test_log_free)

/* Checks a property whose value is text. */
#define hecto_test_assert_property(object, name, expected)                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *value_ = NULL;                                                                \
    g_object_get (object, name, &value_, NULL);                                                    \
    g_assert_cmpstr (value_, ==, expected);                                                        \
  }                                                                                                \
  G_STMT_END
