-- The computation that all programs of this folder share out.
{-# LANGUAGE BangPatterns #-}
module Collatz (work) where

steps :: Int -> Int
steps = go 0
  where
    go !n 1 = n
    go !n k = go (n + 1) (if even k then k `quot` 2 else 3 * k + 1)

-- It allocates a little, so that the scheduler can interrupt it.
work :: Int -> Int -> Int
work from count = sum [length (show (steps k)) | k <- [from .. from + count]]
{-# NOINLINE work #-}
