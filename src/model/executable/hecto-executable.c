/* Reads a program's code and its symbols of info tables, with libelf. */

#include "config.h"

#include "model/executable/hecto-executable.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef HAVE_LIBELF
#include <gelf.h>
#endif

#include "base/containers/hecto-series.h"
#include "model/executable/hecto-z-encoding.h"

/* An info table ends with its closure type and one more word of 32 bits. */
#define TYPE_OFFSET 8

typedef struct
{
  guint64 address;
  const char *name;
} Symbol;

struct _HectoExecutable
{
  int fd;
  struct Elf *elf;
  gboolean is_position_independent;
  HectoRange code;
  const guint8 *code_bytes;
  HectoSeries symbols;
};

void
hecto_executable_free (HectoExecutable *self)
{
  hecto_series_clear (&self->symbols);
#ifdef HAVE_LIBELF
  elf_end (self->elf);
#endif
  if (self->fd >= 0)
    close (self->fd);
  g_free (self);
}

#ifdef HAVE_LIBELF

static void
read_symbols (HectoExecutable *self, Elf_Scn *section, const GElf_Shdr *header)
{
  Elf_Data *data = elf_getdata (section, NULL);
  GElf_Sym symbol;

  for (int i = 0; i < G_MAXINT && gelf_getsym (data, i, &symbol) != NULL; i++)
    {
      const char *name = elf_strptr (self->elf, header->sh_link, symbol.st_name);

      if (name != NULL && symbol.st_shndx != SHN_UNDEF && g_str_has_suffix (name, "_info"))
        hecto_series_append (&self->symbols, Symbol, (Symbol){ symbol.st_value, name });
    }
}

static void
read_code (HectoExecutable *self, Elf_Scn *section, const GElf_Shdr *header)
{
  const Elf_Data *data = elf_rawdata (section, NULL);

  if (data != NULL && data->d_buf != NULL && header->sh_addr < HECTO_TIME_MAX)
    {
      self->code = (HectoRange){ header->sh_addr, header->sh_addr + data->d_size };
      self->code_bytes = data->d_buf;
    }
}

static void
init_libelf (void)
{
  elf_version (EV_CURRENT);
}

/* Returns a translated reason why the file cannot be used, or NULL. */
static const char *
read_file (HectoExecutable *self)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  struct stat status;
  GElf_Ehdr header;
  GElf_Shdr section_header;

  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    return g_strerror (errno);

  pthread_once (&once, init_libelf);
  if (S_ISREG (status.st_mode))
    self->elf = elf_begin (self->fd, ELF_C_READ, NULL);
  if (gelf_getehdr (self->elf, &header) == NULL || header.e_ident[EI_CLASS] != ELFCLASS64
      || header.e_ident[EI_DATA] != ELFDATA2LSB)
    return _ ("It is not a 64-bit program in the ELF format");

  self->is_position_independent = header.e_type == ET_DYN;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (self->elf, section)) != NULL
                                && gelf_getshdr (section, &section_header) != NULL;)
    {
      if (section_header.sh_type == SHT_SYMTAB && self->symbols.length == 0)
        read_symbols (self, section, &section_header);
      else if ((section_header.sh_flags & SHF_EXECINSTR)
               && section_header.sh_size > hecto_range_length (self->code))
        read_code (self, section, &section_header);
    }

  hecto_series_sort (&self->symbols, NULL);
  return self->symbols.length == 0 ? _ ("It has no Haskell symbols, as after stripping") : NULL;
}

#else

/* The programs of macOS are in another format, and it has no libelf. */
static const char *
read_file (HectoExecutable *self)
{
  return _ ("Names are not read from programs on this system");
}

#endif

HectoExecutable *
hecto_executable_open (const char *path, GError **error)
{
  g_autoptr (HectoExecutable) self = g_new0 (HectoExecutable, 1);
  const char *problem;

  self->symbols = HECTO_SERIES_OF (Symbol);

  /* Opening a named pipe would otherwise wait for a writer. */
  self->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  problem = read_file (self);
  if (problem == NULL)
    return g_steal_pointer (&self);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, problem);
  return NULL;
}

gboolean
hecto_executable_is_position_independent (const HectoExecutable *self)
{
  return self->is_position_independent;
}

HectoRange
hecto_executable_get_code (const HectoExecutable *self)
{
  return self->code;
}

guint32
hecto_executable_read_closure_type (const HectoExecutable *self, guint64 address)
{
  guint32 type = 0;

  if (address >= self->code.from + TYPE_OFFSET && address < self->code.to)
    memcpy (&type, self->code_bytes + (address - self->code.from - TYPE_OFFSET), sizeof type);

  return GUINT32_FROM_LE (type);
}

const char *
hecto_executable_find_symbol (const HectoExecutable *self, guint64 address)
{
  gsize rank = hecto_series_rank (&self->symbols, address);
  const Symbol *symbols = self->symbols.data;

  return rank < self->symbols.length && symbols[rank].address == address ? symbols[rank].name
                                                                         : NULL;
}

char *
hecto_executable_dup_module_at (const HectoExecutable *self, guint64 address)
{
  gsize rank = hecto_series_rank (&self->symbols, address);
  const Symbol *symbols = self->symbols.data;

  if (rank == 0 || rank == self->symbols.length)
    return NULL;

  g_auto (HectoSymbolName) before = hecto_symbol_name_parse (symbols[rank - 1].name);
  g_auto (HectoSymbolName) after = hecto_symbol_name_parse (symbols[rank].name);

  return g_strcmp0 (before.module, after.module) == 0 ? g_strdup (before.module) : NULL;
}
