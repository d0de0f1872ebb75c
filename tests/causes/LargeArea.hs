-- program: The allocation area is so large that one minor collection has much to copy.
-- run: +RTS -A256m -O1g -l
-- must: long-pause
-- may: gc-heavy
-- advice: id=long-pause says=-A4m figure=gc.max_pause_ns
import Control.Exception (evaluate)
import Control.Monad

main :: IO ()
main = do
  rows <- forM [1 .. 4000 :: Int] $ \n -> let row = [n .. n + 2000] in row <$ evaluate (sum row)
  print (sum (map length rows))
