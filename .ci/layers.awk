# Reads the files under src/ and prints each include that points the wrong way.

BEGIN {
  rank["base"] = 1
  rank["eventlog"] = 2
  rank["model"] = 3
  rank["edit"] = rank["bookmarks"] = 4
  rank["analysis"] = 5
  rank["report"] = 6
  rank["record"] = 7
  rank["render"] = 8
  rank["app"] = rank["cli"] = 9
}

function refuse(reason) {
  print FILENAME ":" FNR ": " reason
  failed = 1
}

FNR == 1 {
  split(FILENAME, path, "/")
  layer = path[2]
  if (!(layer in rank))
    refuse("src/" layer " is not a known layer")
}

/^[ \t]*#[ \t]*include/ && (layer in rank) {
  split($0, parts, /["<>]/)
  header = target = parts[2]
  sub(/\/.*/, "", target)

  if (header ~ /\.\./ || ($0 ~ /include[ \t]*"/ && header != "config.h" && !(target in rank)))
    refuse(header " does not name its layer")
  else if ((target in rank) && target != layer && rank[target] >= rank[layer])
    refuse(layer " may not include from " target)
  else if (header ~ /^(gtk|gdk|gsk|adwaita)/ && layer != "app")
    refuse("only app may include " header)
  else if (header ~ /^(cairo|pango)/ && rank[layer] < rank["render"])
    refuse(layer " does not draw, so it may not include " header)
}

END { exit failed }
