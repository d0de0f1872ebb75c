#pragma once

#include <adwaita.h>

#include "app/export/hecto-file-export.h"
#include "app/session/hecto-session.h"
#include "render/export/hecto-export.h"

G_BEGIN_DECLS

/* A tab of the details pane. A registered table gets its tab by itself. For any other tab, derive
 * from this and list it in hecto-details-pane.ui. */
#define HECTO_TYPE_DETAILS_PAGE (hecto_details_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (HectoDetailsPage, hecto_details_page, HECTO, DETAILS_PAGE, AdwBin)

struct _HectoDetailsPageClass
{
  AdwBinClass parent_class;

  /* Called while the page is on screen, when the trace or the selection has changed; during a
   * drag that is every frame, so hand any work to a HectoLatestTask that the page owns; a log that
   * grows then waits for it. Without a selection @range is HECTO_RANGE_ALL. */
  void (*update) (HectoDetailsPage *self, HectoTrace *trace, HectoRange range);

  /* Called when the page has been hidden for a while, to drop results that hold derived data.
   * update() follows when it is shown again. May be NULL. */
  void (*drop_results) (HectoDetailsPage *self);

  /* What the page shows, to copy or to export. Each may be NULL, or return NULL. */
  char *(*dup_text) (HectoDetailsPage *self);
  HectoPicture *(*to_picture) (HectoDetailsPage *self);

  /* A page whose text can be long has this in place of dup_text(). It adds a reference to each
   * HectoTableResult on show to @results, and a worker then makes their text. */
  void (*list_results) (HectoDetailsPage *self, GPtrArray *results);

  /* Its table as a file; or NULL. Returns whether it has filled in @file_export. */
  gboolean (*to_file_export) (HectoDetailsPage *self, HectoFileExport *file_export);

  /* Called once the page has its session, to add its own actions to the window's; or NULL. */
  void (*set_up) (HectoDetailsPage *self, GActionMap *actions);

  /* Whether the page shows the whole run whatever is selected. */
  gboolean ignores_selection;
};

HectoSession *hecto_details_page_get_session (HectoDetailsPage *self);
HectoViewOptions *hecto_details_page_get_view_options (HectoDetailsPage *self);
void hecto_details_page_set_session (HectoDetailsPage *self, HectoSession *session);

/* Has update() called again, for a page whose own options have changed. */
void hecto_details_page_invalidate (HectoDetailsPage *self);

/* A page that is slow to update leaves out small growth of a log, until it is invalidated. This
 * then returns the end of what it shows, and otherwise HECTO_TIME_MAX. The signal
 * "shown-end-changed" tells when to ask. */
HectoTime hecto_details_page_get_shown_end (HectoDetailsPage *self);

G_END_DECLS
