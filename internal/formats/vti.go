package formats

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"html"
	"io"

	"fieldlab/sim/field"
)

const vtiStart = `<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <ImageData WholeExtent="%[1]s" Origin="%[2]v %[3]v 0" Spacing="%[4]v %[5]v %[4]v">
    <Piece Extent="%[1]s">
      <PointData Scalars="%[6]s">
        <DataArray type="Float%[7]d" Name="%[6]s" format="binary">
`

const vtiEnd = `
        </DataArray>
      </PointData>
    </Piece>
  </ImageData>
</VTKFile>
`

func writeVTI(w io.Writer, f *field.Field) error {
	extent := fmt.Sprintf("0 %d 0 %d 0 0", f.X.N-1, f.Y.N-1)
	_, err := fmt.Fprintf(w, vtiStart, extent, f.X.Origin, f.Y.Origin, f.X.Step, f.Y.Step, html.EscapeString(f.Name), 8*f.Precision.Bytes())
	if err != nil {
		return err
	}
	data := base64.NewEncoder(base64.StdEncoding, w)
	if err := binary.Write(data, binary.LittleEndian, uint64(f.Len()*f.Precision.Bytes())); err != nil {
		return err
	}
	if err := writeBinary(data, f.Values, f.Precision); err != nil {
		return err
	}
	if err := data.Close(); err != nil {
		return err
	}
	_, err = io.WriteString(w, vtiEnd)
	return err
}
