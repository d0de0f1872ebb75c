-- Reads its settings, and prints one of them. It is the example of a slow build.
module Main (main) where

import Settings

main :: IO ()
main = putStrLn . title =<< readLn
