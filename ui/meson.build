resources = import('gnome').compile_resources('hecto-resources', 'hectograph.gresource.xml',
  source_dir: ['.', '../data'],
  c_name: 'hecto',
)
