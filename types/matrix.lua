---@meta

---@class tela
local tela = {}

---@alias tela.MatrixInit tela.DOMMatrix|table<string, number>

---A 2D transform. Its methods take angles in degrees.
---@class tela.DOMMatrix
---@field a number How x follows x.
---@field b number How y follows x.
---@field c number How x follows y.
---@field d number How y follows y.
---@field e number The shift in x.
---@field f number The shift in y.
---@field m11 number The same as `a`.
---@field m12 number The same as `b`.
---@field m21 number The same as `c`.
---@field m22 number The same as `d`.
---@field m41 number The same as `e`.
---@field m42 number The same as `f`.
---@field m13 number Always 0.
---@field m14 number Always 0.
---@field m23 number Always 0.
---@field m24 number Always 0.
---@field m31 number Always 0.
---@field m32 number Always 0.
---@field m33 number Always 1.
---@field m34 number Always 0.
---@field m43 number Always 0.
---@field m44 number Always 1.
---@field is2D true Always.
---@field isIdentity boolean Whether it changes nothing.
local Matrix = {}

---Creates a matrix from 6 or 16 numbers, a CSS transform or another matrix.
---@param init number[]|string|tela.MatrixInit|nil
---@return tela.DOMMatrix
function tela.DOMMatrix(init) end

---A copy, multiplied by another.
---@param other tela.MatrixInit?
---@return tela.DOMMatrix
function Matrix:multiply(other) end

---This matrix, multiplied by another.
---@param other tela.MatrixInit?
---@return tela.DOMMatrix
function Matrix:multiplySelf(other) end

---A copy, moved.
---@param x number?
---@param y number?
---@return tela.DOMMatrix
function Matrix:translate(x, y) end

---This matrix, moved.
---@param x number?
---@param y number?
---@return tela.DOMMatrix
function Matrix:translateSelf(x, y) end

---A copy, scaled about a point.
---@param scaleX number?
---@param scaleY number?
---@param scaleZ number?
---@param originX number?
---@param originY number?
---@return tela.DOMMatrix
function Matrix:scale(scaleX, scaleY, scaleZ, originX, originY) end

---This matrix, scaled about a point.
---@param scaleX number?
---@param scaleY number?
---@param scaleZ number?
---@param originX number?
---@param originY number?
---@return tela.DOMMatrix
function Matrix:scaleSelf(scaleX, scaleY, scaleZ, originX, originY) end

---A copy, turned clockwise.
---@param angle number?
---@return tela.DOMMatrix
function Matrix:rotate(angle) end

---This matrix, turned clockwise.
---@param angle number?
---@return tela.DOMMatrix
function Matrix:rotateSelf(angle) end

---A copy, turned to the direction of a vector.
---@param x number?
---@param y number?
---@return tela.DOMMatrix
function Matrix:rotateFromVector(x, y) end

---This matrix, turned to the direction of a vector.
---@param x number?
---@param y number?
---@return tela.DOMMatrix
function Matrix:rotateFromVectorSelf(x, y) end

---A copy, skewed along x.
---@param angle number?
---@return tela.DOMMatrix
function Matrix:skewX(angle) end

---This matrix, skewed along x.
---@param angle number?
---@return tela.DOMMatrix
function Matrix:skewXSelf(angle) end

---A copy, skewed along y.
---@param angle number?
---@return tela.DOMMatrix
function Matrix:skewY(angle) end

---This matrix, skewed along y.
---@param angle number?
---@return tela.DOMMatrix
function Matrix:skewYSelf(angle) end

---A copy, inverted, or all NaN if it cannot be.
---@return tela.DOMMatrix
function Matrix:inverse() end

---This matrix, inverted, or all NaN if it cannot be.
---@return tela.DOMMatrix
function Matrix:invertSelf() end

---This matrix, replaced by another times it.
---@param other tela.MatrixInit?
---@return tela.DOMMatrix
function Matrix:preMultiplySelf(other) end

---A copy, mirrored left to right.
---@return tela.DOMMatrix
function Matrix:flipX() end

---A copy, mirrored top to bottom.
---@return tela.DOMMatrix
function Matrix:flipY() end

---This matrix, replaced by a CSS transform.
---@param transformList string
---@return tela.DOMMatrix
function Matrix:setMatrixValue(transformList) end

---Where the matrix takes a point.
---@param point { x: number?, y: number? }?
---@return { x: number, y: number, z: number, w: number }
function Matrix:transformPoint(point) end

---The matrix as a CSS transform.
---@return string
function Matrix:toString() end
