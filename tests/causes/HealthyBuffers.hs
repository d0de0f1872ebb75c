-- program: Large pinned buffers are made and dropped, and none is kept.
-- run: +RTS -l
import Control.Exception (evaluate)
import Control.Monad
import qualified Data.ByteString as Bytes

main :: IO ()
main = forM_ [1 .. 300 :: Int] $ \n ->
  evaluate (Bytes.foldl' (+) 0 (Bytes.map (* 3) (Bytes.replicate 500000 (fromIntegral n))))
