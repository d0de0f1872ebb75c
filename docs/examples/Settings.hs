{-# LANGUAGE CPP #-}

-- The settings of Shop.hs. The derived instances make this module slow to compile.
-- With -DFIXED they are not optimised, since they run only once.
#ifdef FIXED
{-# OPTIONS_GHC -O0 #-}
#endif
module Settings (Settings (..)) where

data Settings = Settings
  { host, port, user, password, database, schema, region, bucket, prefix :: String
  , queue, topic, locale, currency, theme, logo, title, footer, contact :: String
  , timeout, retries, workers, batchSize, cacheSize, maxItems :: Int
  , minPrice, maxPrice, taxRate, discount, pageSize, verbosity :: Int
  }
  deriving (Eq, Ord, Read, Show)
