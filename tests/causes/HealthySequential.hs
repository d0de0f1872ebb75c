-- program: A sequential search on one capability.
-- run: +RTS -l
queens :: Int -> [[Int]]
queens size = go size
  where
    go 0 = [[]]
    go row = [q : qs | qs <- go (row - 1), q <- [1 .. size], isSafe q qs]
    isSafe q qs = and [q /= c && abs (q - c) /= d | (d, c) <- zip [1 ..] qs]

main :: IO ()
main = print (length (queens 11))
